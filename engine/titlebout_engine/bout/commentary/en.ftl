### English commentary. Each line of a message is one phrasing of it.
### $me is the fighter whom the event concerns, and $foe the other. In a message about neither,
### they are red and blue. A comment names any other variable.

## Before a round

# $referee: very_lenient, lenient, normal or strict
a-referee =
    { $referee ->
        [very_lenient] a very lenient referee
        [lenient] a lenient referee
       *[normal] an even-handed referee
        [strict] a strict referee
    }
referee-drawn =
    The bout gets { a-referee }.
    We have { a-referee } tonight.
    The third person in the ring is { a-referee }.
    In charge tonight is { a-referee }.
    The fighters will answer to { a-referee }.
    The commission has appointed { a-referee }.
# $doctor: cautious, balanced or permissive
doctor-is =
    { $doctor ->
        [cautious] is quick to stop a bout
       *[balanced] is known for a level head
        [permissive] is slow to stop a bout
    }
doctor-drawn =
    The doctor at ringside { doctor-is }.
    Tonight's doctor { doctor-is }.
    The doctor on duty { doctor-is }.
    The commission's doctor { doctor-is }.
    Both corners know that the doctor { doctor-is }.
    They say that this doctor { doctor-is }.
# $mine and $theirs: the two control numbers
both-controls = { $mine } for { $me } and { $theirs } for { $foe }
control-conversion =
    The control numbers are { both-controls }.
    Control stands at { both-controls }.
    The numbers for control are { both-controls }.
    Control works out at { both-controls }.
    They will try for control with { both-controls }.
    Set against each other, their control numbers are { both-controls }.
# It must not give away the mistake that the referee is going to make.
referee-error =
    The referee checks both corners.
    The referee calls the fighters out.
    The referee waves the seconds from the ring.
    The referee takes up position.
    The referee nods to the timekeeper.
    The referee looks both fighters over.
form-usual =
    { $me } looks as ready as ever.
    { $me } warms up without fuss.
    No surprises from { $me } in the warm-up.
    { $me } has made the weight, and looks normal.
    It seems to be business as usual for { $me }.
    { $me } walks to the ring, calm and composed.
form-good =
    { $me } looks sharp tonight.
    { $me } has had a fine camp, and it shows.
    There is a spring in { $me }'s step.
    { $me } is in splendid shape.
    { $me } can hardly wait for the bell.
    The warm-up says that { $me } is on form.
form-poor =
    { $me } looks flat tonight.
    { $me } has had a hard time making the weight.
    Something seems to be amiss with { $me }.
    { $me } is not in the best of shape.
    { $me } warms up slowly.
    { $me } seems short of sharpness.
# $trait: its name in the pack; $id: that name in small letters, with _ for a space
known-for =
    { $id ->
        [strong_closer] { $me } finishes strongly
        [absorber] { $me } can soak up punishment
        [southpaw] { $me }'s southpaw stance takes some solving
        [intellect] { $me } is a thinker in the ring
        [inconsistent] { $me } blows hot and cold
        [safety_first] { $me } likes to take no chances
        [stealth_fouler] { $me } knows what a referee does not see
        [fast_start] { $me } is a fast starter
       *[other] { $me } brings a trait to the ring: { $trait }
    }
trait =
    { known-for }.
    Remember that { known-for }.
    It is no secret that { known-for }.
    The word at ringside is that { known-for }.
    The other corner knows that { known-for }.
    Past bouts have shown that { known-for }.
# The same, once the bout has begun.
sets-in =
    { $id ->
        [strong_closer] { $me } comes on strong
        [second_wind] { $me } finds a second wind
        [fast_start] { $me } begins to pay for that fast start
       *[other] { $me } shows a trait: { $trait }
    }
trait-sets-in =
    { sets-in }.
    Now { sets-in }.
    This is the stage at which { sets-in }.
    Here is where { sets-in }.
    As the bout wears on, { sets-in }.
    At this point { sets-in }.
# $tactic: none, inside, outside, cover_up or knockout
to-aim =
    { $tactic ->
       *[none] fight as usual
        [inside] fight inside
        [outside] fight outside
        [cover_up] cover up
        [knockout] go for the knockout
    }
computer-plan =
    The corner wants { $me } to { to-aim }.
    { $me }'s corner has a plan: { to-aim }.
    The word to { $me } is to { to-aim }.
    { $me }'s trainer says to { to-aim }.
    On the stool, { $me } is told to { to-aim }.
    The last advice to { $me } is to { to-aim }.
tactic-works =
    { $me } sets out to { to-aim }, and does it well.
    { $me } follows the order to { to-aim }.
    The plan is to { to-aim }, and { $me } sticks to it.
    Told to { to-aim }, { $me } does just that.
    { $me } means to { to-aim }, and makes it work.
    The corner said to { to-aim }, and { $me } has listened.
tactic-answers =
    { $me } chooses to { to-aim }, which is just the answer to { $foe }.
    Told to { to-aim }, { $me } has { $foe }'s plan covered.
    The order to { to-aim } is a good guess: it gives { $me } the edge on { $foe }.
    { $me } sets out to { to-aim }, and { $foe } plays right into it.
    { $me }'s plan to { to-aim } is the last thing that { $foe } wanted.
    The corner has read { $foe } well in telling { $me } to { to-aim }.
tactic-fails =
    { $me } is told to { to-aim }, but cannot make it work.
    { $me } tries to { to-aim }, with no success.
    The plan is to { to-aim }, but { $me } is not finding the way.
    Told to { to-aim }, { $me } looks lost.
    { $foe } will not let { $me } { to-aim }.
    { $me } means to { to-aim }, and makes a poor job of it.
# It comes before the bell.
initiative =
    { $me } will be first off the mark.
    { $me } is first to be ready.
    { $me } is the keener to get going.
    { $me } is already edging forward.
    { $me } is up and waiting for the bell.
    { $me } means to waste no time.
# Each phrasing names both fighters, since it is the last to give their names in full.
first-round =
    Round 1: { $me } against { $foe }.
    The opening bell sounds for { $me } and { $foe }.
    { $me } and { $foe } touch gloves, and we are under way.
    Here we go: { $me } in the red corner, { $foe } in the blue.
    { $me } and { $foe } come out for the first round.
    The talking is over for { $me } and { $foe }.
# $round: its number
round-start =
    Round { $round } begins.
    Out they come for round { $round }.
    The bell sounds for round { $round }.
    Seconds out, round { $round }.
    Round { $round } is under way.
    On to round { $round }.
last-round =
    Round { $round }, the last.
    They touch gloves for the final round.
    The bell sounds for the last round.
    One round to go.
    Seconds out for round { $round }, and there will be no more.
    The final round is under way.

## Exchanges

control =
    { $me } takes control.
    { $me } steps in.
    { $me } sees an opening.
    { $me } presses forward.
    { $me } gets into range.
    { $me } makes a move.
    { $me } closes the distance.
    { $me } forces the pace.
no-control =
    { $me } finds no opening.
    { $me } feints, and thinks better of it.
    { $me } circles.
    { $me } is just out of range.
    { $me } looks for a way in.
    { $foe } gives { $me } nothing to aim at.
    { $me } paws with the lead hand.
    { $me } hesitates.
lull =
    { $me } takes a breather.
    { $me } lets the moment pass.
    The pace drops.
    { $me } is content to wait.
    They eye each other, and nothing is thrown.
    { $me } backs off and resets.
slip =
    { $me } slips.
    { $me } stumbles on a wet patch.
    { $me }'s feet go, without a punch.
    { $me } overreaches and stumbles.
    Their feet tangle, and { $me } trips.
    { $me } skids on the canvas.
clinch =
    { $me } ties { $foe } up.
    { $me } grabs hold.
    { $me } leans on { $foe }.
    { $me } clinches, and the referee parts them.
    { $me } smothers { $foe }'s arms.
    { $me } holds on.
escape =
    { $me } spins away to the open ring.
    { $me } slides out of trouble.
    { $me } gets clear.
    { $me } sidesteps, and has room again.
    { $me } ducks out and away.
    { $foe } cannot keep { $me } pinned.
move-centre =
    { $me } takes the fight to the open ring.
    { $me } claims the centre.
    { $me } moves round the middle of the ring.
    { $me } steers the fight to the centre.
    { $me } uses the whole ring.
    { $me } moves well clear of the ropes.
move-ropes =
    { $me } pins { $foe } on the ropes.
    { $me } backs { $foe } up to the ropes.
    { $me } drives { $foe } to the ropes.
    { $me } has { $foe } against the ropes.
    { $foe } is forced back to the ropes.
    { $me } walks { $foe } on to the ropes.
move-corner =
    { $me } traps { $foe } in a corner.
    { $me } cuts off the ring, and { $foe } is cornered.
    { $me } herds { $foe } into a corner.
    { $foe } is backed into a corner.
    { $me } has { $foe } in a corner.
    { $me } leaves { $foe } no way out of the corner.
miss =
    { $me } misses.
    { $me } swings and finds only air.
    { $me } falls short.
    { $foe } ducks under { $me }'s punch.
    { $me } is wide of the mark.
    { $foe } sways out of the way.
    { $me } throws, but { $foe } is gone.
counter-miss =
    { $me }'s counter misses.
    { $me } fires back, and misses too.
    { $me }'s reply falls short.
    { $me } cannot make { $foe } pay.
    { $me } is late with the counter.
    { $me } tries to answer, and hits nothing.
blocked =
    { $foe } blocks { $me }'s punch.
    { $me }'s punch lands on the gloves.
    { $foe } takes that one on the arms.
    { $me } hits { $foe }'s guard.
    { $foe } parries.
    { $foe } catches { $me }'s punch on the shoulder.
counter-blocked =
    { $foe } blocks { $me }'s counter.
    { $me }'s reply lands on the gloves.
    { $me } fires back into { $foe }'s guard.
    { $foe } covers up in time for the counter.
    { $foe } parries { $me }'s answer.
    { $me } counters, but only to the arms.
# $punch: jab, hook, cross, combination or uppercut, with sharp_ before it if it scores more
a-punch =
    { $punch ->
       *[jab] a jab
        [sharp_jab] a stiff jab
        [hook] a hook
        [sharp_hook] a sharp hook
        [cross] a cross
        [sharp_cross] a crisp cross
        [combination] a combination
        [sharp_combination] a fast combination
        [uppercut] an uppercut
        [sharp_uppercut] a snapping uppercut
    }
punch =
    { $me } lands { a-punch }.
    { $me } gets through with { a-punch }.
    { $me } catches { $foe } with { a-punch }.
    { $me } scores with { a-punch }.
    { $foe } takes { a-punch } from { $me }.
    { $me } finds the mark with { a-punch }.
    { $me } connects with { a-punch }.
counter =
    { $me } counters with { a-punch }.
    { $me } answers with { a-punch }.
    { $me } makes { $foe } pay with { a-punch }.
    Back comes { $me } with { a-punch }.
    { $me } punishes a miss with { a-punch }.
    { $foe } is left open, and { $me } lands { a-punch }.
# $counter: yes or no
hits-with =
    { $counter ->
        [yes] counters with
       *[no] lands
    }
heavy =
    { $me } { hits-with } a heavy punch.
    { $me } { hits-with } a solid blow, and { $foe } stays upright.
    { $me } { hits-with } a thumping shot.
    { $me } { hits-with } a punch that is heard at the back of the hall.
    { $foe } grunts as { $me } { hits-with } a hard one.
    { $me } { hits-with } a blow that has real weight behind it.
heavy-hurts =
    { $me } { hits-with } a heavy punch, and { $foe } is hurt.
    { $me } { hits-with } a blow that buckles { $foe }'s knees.
    { $foe } is rocked as { $me } { hits-with } a big one.
    { $me } { hits-with } a shot that staggers { $foe }.
    { $me } { hits-with } a fierce punch, and { $foe } is in trouble.
    { $foe } reels as { $me } { hits-with } a hard blow.
heavy-floors =
    { $me } { hits-with } a huge punch!
    { $me } { hits-with } a tremendous blow!
    { $me } { hits-with } a punch that { $foe } never sees!
    { $me } { hits-with } a perfect shot to the chin!
    { $me } { hits-with } a crushing blow!
    { $me } { hits-with } a punch that lifts the crowd to its feet!
killer-instinct =
    { $me } goes for the finish.
    { $me } senses the chance.
    { $me } is all over { $foe }.
    { $me } gives { $foe } no rest.
    { $me } pours it on.
    { $me } wants to end it here.

## Knockdowns and stoppages

# It may be a slip that the referee has miscalled.
knockdown =
    { $me } is down!
    Down goes { $me }!
    { $me } hits the canvas!
    { $me } is on the floor!
    { $me } drops!
    It is a knockdown against { $me }!
# $times: how often the fighter has been down, in the bout or in the round
nth-time =
    { $times ->
        [2] the second time
        [3] the third time
        [4] the fourth time
        [5] the fifth time
       *[other] knockdown number { $times }
    }
knockdown-again =
    { $me } is down again, for { nth-time } in the bout!
    Down goes { $me }, for { nth-time } tonight!
    { $me } hits the canvas for { nth-time }!
    For { nth-time } tonight, { $me } is on the floor!
    { $me } drops for { nth-time } in this fight!
    Another knockdown! { $me } is down for { nth-time }.
knockdown-again-in-round =
    { $me } is down for { nth-time } in this round!
    Down goes { $me } again, for { nth-time } this round!
    For { nth-time } in the round, { $me } hits the canvas!
    { $me } is back on the floor, for { nth-time } this round!
    { $me } drops for { nth-time } since the bell!
    Again! { $me } is down for { nth-time } in one round.
# The fighter is not counted out, which the line must not give away.
count-begins =
    The referee takes up the count.
    The count begins over { $me }.
    { $foe } is sent to a neutral corner.
    The referee is counting.
    Can { $me } get up?
    All eyes are on { $me } as the count starts.
counted-out =
    { $me } is counted out!
    Eight, nine, ten: { $me } is out!
    { $me } cannot beat the count!
    The referee reaches ten, and { $me } is still down!
    { $me } tries to rise, but it is too late!
    It is all over: { $me } stays down!
# $count: 1 to 9
count =
    { $me } is up at { $count }.
    { $me } rises at the count of { $count }.
    { $me } makes it up at { $count }.
    The count reaches { $count }, and { $me } is standing.
    At { $count }, { $me } is upright again.
    { $me } takes a count of { $count }.
stopped =
    The referee steps in to save { $me }.
    The referee has seen enough: { $me } is taking too much.
    The referee waves it off, with { $me } no longer fighting back.
    That is all for { $me }: the referee stops it.
    The referee jumps between them to protect { $me }.
    { $me } is in no state to go on, and the referee ends it.
distress =
    The referee takes a close look at { $me }.
    The referee moves nearer, watching { $me }.
    The referee wants to see something from { $me }.
    The referee checks { $me }'s eyes, and lets it go on.
    { $me } is given the benefit of the doubt.
    The referee hovers, but does not step in.

## Cuts

# $kind: cut, swelling or other; $severity: minor, major or none; $side: left, right or none;
# $place: cheek, forehead, nose, lip, mouth, under_eye, over_eye or none
injury =
    { $severity ->
        [minor] minor{" "}
        [major] major{" "}
       *[none] {""}
    }{ injury-kind } { injury-place }
injury-kind =
    { $kind ->
        [cut] cut
        [swelling] swelling
       *[other] cut or swelling
    }
injury-side =
    { $side ->
        [left] the left
        [right] the right
       *[none] the
    }
injury-place =
    { $place ->
        [cheek] on { injury-side } cheek
        [forehead] on { injury-side } forehead
        [nose] on { injury-side } nose
        [lip] on { injury-side } lip
        [mouth] inside { injury-side } mouth
        [under_eye] below { injury-side } eye
        [over_eye] above { injury-side } eye
       *[none] on { injury-side } face
    }
# $by: butt, blocked for a punch that met the guard, or blow
cause =
    { $by ->
        [butt] , from a clash of heads
        [blocked] , in spite of the guard
       *[blow] {""}
    }
cut =
    { $me } has a { injury }{ cause }.
    That leaves { $me } with a { injury }{ cause }.
    { $me } is marked: a { injury }{ cause }.
    { $me } comes away with a { injury }{ cause }.
    Trouble for { $me }: a { injury }{ cause }.
    { $me } now shows a { injury }{ cause }.
# The fighter already had the same kind of injury in the same place.
reopens =
    { $kind ->
        [cut] opens again
       *[other] gets worse
    }
cut-again =
    { $me }'s { injury-kind } { injury-place } { reopens }{ cause }.
    The { injury-kind } { injury-place } { reopens } for { $me }{ cause }.
    More trouble for { $me }: the { injury-kind } { injury-place } { reopens }{ cause }.
    Bad news for { $me }'s corner, as the { injury-kind } { injury-place } { reopens }{ cause }.
    { $me } is caught on the same spot, and the { injury-kind } { injury-place } { reopens }{ cause }.
    { $me } winces as the { injury-kind } { injury-place } { reopens }{ cause }.
no-cut =
    { $me } is not marked.
    That leaves no mark on { $me }.
    { $me } checks for blood, and finds none.
    { $me }'s face is still unmarked.
    No damage to { $me }'s face.
    { $me }'s skin holds.
no-new-cut =
    { $me }'s face is no worse for that.
    That adds nothing to { $me }'s injuries.
    No fresh damage to { $me }.
    That one misses { $me }'s sore spot.
    { $me } picks up no new marks.
    That does { $me }'s face no more harm.
inspection-continue =
    The referee glances at { $me }'s face, and waves them on.
    The referee is not troubled by the damage to { $me }.
    The referee lets { $me } box on.
    A quick look at { $me }, and the fight goes on.
    The referee sees no reason to have the doctor look at { $me }.
    { $me } may carry on.
inspection-call_doctor = The referee calls the doctor to look at { $me }.
inspection-stop = The referee stops it: { $me }'s injuries are too bad.
doctor-continue = The doctor passes { $me } fit to go on.
doctor-one_more_round = The doctor gives { $me } only one more round after this.
# The same word, when this is the last round anyway.
doctor-last-round = The doctor lets { $me } go on, since this is the last round.
doctor-stop = The doctor will not let { $me } go on.

## Injuries and special actions

# $injury: the word for it in the API, such as rib
body-injury =
    { $injury ->
       *[head_clash] dizziness from a clash of heads
        [rib] injured ribs
        [leg] leg injury
        [nose] broken nose
        [hand_slight] slight hand injury
        [hand_severe] severe hand injury
        [hand_moderate] hand injury
        [jaw] jaw injury
        [shoulder] shoulder injury
        [ankle] twisted ankle
    }
injured = { $me } is hurt: { body-injury }.
foe-injured = It is { $foe } who comes off worse: { body-injury }.
injury-borne = { $me } will go on despite the { body-injury }.
injury-stops = { $me } cannot go on with the { body-injury }.
# $action: the word for it in the API; $call: warning, deduction or none
special-action =
    { $action ->
       *[pause] The referee calls time, and both fighters get a breather.
        [bite] { $me } bites { $foe }!
        [complaint] { $me } turns to complain, and { $foe } does not wait.
        [exchange] Both fighters land at once.
        [hit_on_break] { $me } hits { $foe } on the break.
        [early_bell] The timekeeper reaches for the bell too soon.
    }{ $call ->
        [warning] {" "}That draws a warning.
        [deduction] {" "}That costs a point.
       *[none] {""}
    }
# $count: the points
extra-points =
    { $me } scores { $count } { $count ->
        [one] point
       *[other] points
    }.

## Fouls

# $foul: the word for it in the API, such as low_blow, or none if foul-type is going to name it
for-a-foul =
    { $foul ->
        [low_blow] {" "}for a low blow
        [head_butt] {" "}for a head butt
        [rabbit_punch] {" "}for a rabbit punch
        [pushing_head_down] {" "}for pushing the head down
        [elbow] {" "}for an elbow
        [lacing] {" "}for lacing
        [hitting_on_break] {" "}for hitting on the break
        [holding_and_hitting] {" "}for holding and hitting
        [eye_gouging] {" "}for eye gouging
        [shoulder] {" "}for using the shoulder
       *[none] {""}
    }
foul-no_foul =
    { $foe } complains, but the referee sees no foul.
    { $foe } looks to the referee, and gets no help.
    { $me } is close to the line, and gets away with it.
    It gets rough, but the referee lets it go.
    { $foe }'s corner shouts for a foul, in vain.
    The referee sees nothing wrong in { $me }'s work.
foul-caution =
    The referee has a word with both fighters.
    The referee tells them both to keep it clean.
    Both fighters are told to tidy it up.
    The referee cautions the pair of them.
    It is getting untidy, and the referee says so.
    The referee wags a finger at both.
foul-warning =
    The referee warns { $me }{ for-a-foul }.
    { $me } is warned{ for-a-foul }.
    { $me } gets a warning{ for-a-foul }.
    The referee stops the action to warn { $me }{ for-a-foul }.
    { $me } gets a stern word{ for-a-foul }.
    { $me } is told off{ for-a-foul }.
foul-deduction =
    The referee takes a point from { $me }{ for-a-foul }.
    { $me } loses a point{ for-a-foul }.
    A point comes off { $me }'s score{ for-a-foul }.
    The referee signals to the judges: a point from { $me }{ for-a-foul }.
    { $me } is docked a point{ for-a-foul }.
    The referee penalises { $me } one point{ for-a-foul }.
foul-type =
    The call against { $me } is{ for-a-foul }.
    That was{ for-a-foul }.
    The referee shows { $me } that it is{ for-a-foul }.
    The referee signals that it was{ for-a-foul }.
    It is{ for-a-foul }, says the referee.
    { $me } was pulled up{ for-a-foul }.
not-disqualified = The referee stops short of disqualifying { $me }.
disqualified = The referee disqualifies { $me }!
reaction-none = { $me } takes the ruling calmly.
reaction-deduction = { $me } argues, and loses another point.
reaction-disqualified = { $me } loses all self-control, and is thrown out!
# $result: technical_draw, technical_decision, disqualification or no_contest
head-butt =
    A head butt did the damage to { $me }, so { $result ->
       *[technical_draw] nobody wins
        [technical_decision] the judges' cards will decide
        [disqualification] { $foe } is disqualified
        [no_contest] the bout has no result
    }.
miscall-misses_flash_knockdown = The referee rules it a slip, and { $me } gets nothing for it.
miscall-calls_slip_knockdown = The referee calls it a knockdown for { $me }.
miscall-favors_named_fighter = The referee relents, and only warns { $me }.
miscall-ignores_low_blows = On second thoughts the referee lets { $me } off: the blow looked fair.
miscall-loves_spotlight = The referee lectures { $me } at length, and both fighters get a rest.

## After a round

# In these, $me scored more, $mine points to $theirs, or in bell-knockdown was the one to stay up.
# The points are for punches. By the scoring chart, a close round may go to either fighter, a clear
# one goes to $me on every card, and a wide one does so by two points or more.
tally =
    { $mine } { $mine ->
        [one] point
       *[other] points
    } to { $theirs }
bell-even =
    The bell ends an even round, { tally }.
    Nothing between them at the bell: { tally }.
    That round ends level on punches, { tally }.
    Honours are even in the exchanges, { tally }.
    The bell, and neither has the edge: { tally }.
    Neither outscores the other in that round: { tally }.
bell-close =
    The bell ends a close round, with { $me } just ahead on punches, { tally }.
    { $me } shades the exchanges, { tally }.
    There was little in that round, and the punches were { tally } for { $me }.
    At the bell, { $me } has a slight edge on punches, { tally }.
    In a tight round, { $me } narrowly outscores { $foe }, { tally }.
    { $me } scores a little more with punches, { tally }.
bell-clear =
    The bell ends a good round for { $me }, { tally }.
    { $me } has the better of the exchanges, { tally }.
    The cleaner work in that round came from { $me }, { tally }.
    { $me } outworks { $foe } in that round, { tally }.
    At the bell, { $me } is well ahead on punches, { tally }.
    { $me } clearly outpunches { $foe } in that round, { tally }.
bell-wide =
    The bell ends a one-sided round: { tally } for { $me }.
    { $foe } is glad of the bell, after being outscored by { tally }.
    That round was all { $me }, { tally }.
    { $me } dominates the round, { tally }.
    A big round for { $me }, { tally }.
    { $foe } had no answer to { $me } in that round: { tally }.
both-tallies = The points are { $mine } for { $me } and { $theirs } for { $foe }.
# The punches do not say whose round it is, as after a deduction.
bell-points =
    The bell ends the round. { both-tallies }
    There is the bell. { both-tallies }
    That round is over. { both-tallies }
    They go back to their corners. { both-tallies }
    The judges have that round to mark. { both-tallies }
    Time is up for that round. { both-tallies }
# The knockdown may have been a slip that the referee miscalled, and there may have been several.
# $foe may still win the round.
bell-knockdown =
    The bell ends a round that saw { $foe } on the floor. { both-tallies }
    { $foe } has been down, but hears the bell. { both-tallies }
    { $foe } will remember how the canvas felt. { both-tallies }
    { $me } stayed up in that round, and { $foe } did not. { both-tallies }
    { $foe } got off the floor to finish the round. { both-tallies }
    The judges will note that { $foe } went down in that round. { both-tallies }
bell-both-down = Both fighters have been down in that round. { both-tallies }
# $judge: 1 to 3; $mine and $theirs: the scores, with $me the higher
score =
    Judge { $judge } scores it { $mine }-{ $theirs } for { $me }.
    Judge { $judge } has it { $mine }-{ $theirs } for { $me }.
    It is { $mine }-{ $theirs } to { $me } with judge { $judge }.
    Judge { $judge } gives it to { $me }, { $mine }-{ $theirs }.
    Judge { $judge } marks it { $mine }-{ $theirs } for { $me }.
    { $me } takes it { $mine }-{ $theirs } on the card of judge { $judge }.
score-round =
    Judge { $judge } gives the round to { $me }.
    Judge { $judge } has it for { $me }.
    It is { $me }'s round with judge { $judge }.
    Judge { $judge } sees it for { $me }.
    Judge { $judge } marks it for { $me }.
    { $me } takes it on the card of judge { $judge }.
score-even =
    Judge { $judge } scores it even.
    Judge { $judge } cannot split them.
    Judge { $judge } has it level.
    It is an even round for judge { $judge }.
    Judge { $judge } sees nothing between them.
    Judge { $judge } calls it even.
fatigue =
    { $me } is running on empty.
    { $me } slumps on the stool, spent.
    The pace has caught up with { $me }.
    { $me } is breathing hard now.
    { $me }'s arms are growing heavy.
    { $me } has little left.
condition-fine = That punishing round does { $me } no lasting harm.
condition-slowed = That round has taken something out of { $me }.
condition-lasting = { $me } looks badly worn by that round.
corner-better =
    The corner does good work on { $me }'s face.
    { $me }'s corner gets the damage under control.
    { $me } looks better for the corner's work.
    The corner patches { $me } up.
    A busy minute leaves { $me }'s face in better shape.
    { $me }'s corner earns its pay.
corner-same =
    The corner can do little for { $me }'s face.
    { $me }'s injuries are no better for the rest.
    The corner works on { $me }, to no effect.
    { $me }'s face looks much the same.
    A minute is not enough for { $me }'s corner.
    { $me }'s corner can only stop the damage from getting worse.
corner-worse =
    The corner only makes { $me }'s face worse.
    { $me }'s corner is losing the battle with the damage.
    { $me } looks worse after the corner's work.
    The corner fumbles, and { $me } pays for it.
    { $me }'s injuries get worse during the rest.
    Clumsy work in the corner does { $me } no good.
recovered =
    { $me }'s head clears during the rest.
    { $me } seems to have recovered.
    The minute's rest does { $me } good.
    { $me }'s legs are steady again.
    { $me } nods to the corner, clear-eyed.
    { $me } has shaken off the knockdown.
not-recovered =
    { $me } is still groggy.
    A minute is not enough for { $me } to recover.
    { $me }'s legs are not back yet.
    { $me } still looks dazed on the stool.
    The corner cannot clear { $me }'s head.
    { $me } is still feeling that knockdown.
not-retired =
    { $me }'s corner talks of stopping it, and decides to go on.
    { $me } talks the corner out of stopping it.
    The towel stays in { $me }'s corner for now.
    { $me }'s trainer looks worried, but says nothing.
    { $me } will not hear of giving up.
    { $me }'s corner takes a long look, and lets it go on.
retired = { $me }'s corner throws in the towel.

## Where the bout stands. Each of these has one phrasing.

no-round-yet = No round yet.
standing = The bout stands after round { $round }.
# $method: the word for it in the API, such as tko_cuts, or for a decision the verdict's
method =
    { $method ->
       *[ko] knockout
        [tko] technical knockout
        [tko_cuts] technical knockout on cuts
        [tko_injury] technical knockout by injury
        [unanimous_decision] unanimous decision
        [split_decision] split decision
        [majority_decision] majority decision
        [unanimous_draw] unanimous draw
        [split_draw] split draw
        [majority_draw] majority draw
        [disqualification] disqualification
        [technical_decision] technical decision
        [technical_draw] technical draw
        [no_contest] no contest
        [retirement] retirement
    }
# $ending: decision, retirement or stoppage; $time: that on the clock; $cards: the judges' totals
how =
    { method } { $ending ->
        [decision] after { $round } { $round ->
            [one] round
           *[other] rounds
        } ({ $cards })
        [retirement] after round { $round }
       *[stoppage] at { $time } of round { $round }
    }
result-win = { $me } wins by { how }.
result-even = The bout ends in a { how }.
# A card that is not for the winner, and is not level.
card-for = { $mine }-{ $theirs } for { $me }
# $timed: yes or no; $purpose: the word for the event in the API
next-card =
    Turn { $timed ->
        [yes] the next card
       *[no] any card
    } for { $purpose ->
        [referee_drawn] the draw of the referee
        [doctor_drawn] the draw of the doctor
        [referee_error] the referee's mistake
        [initiative] who tries for control first
        [score] the judges
        [control] { $me }'s try for control
       *[action] { $me }'s action
        [counter] { $me }'s counter
        [punch] { $me }'s punch
        [clinch] { $me }'s clinch
        [movement] { $me }'s movement
        [heavy_punch] { $me }'s heavy punch
        [knockout_check] { $me }'s knockout check
        [count] { $me }'s count
        [cut] { $me }'s cut
        [cut_inspection] { $me }'s cut inspection
        [doctor] the doctor's look at { $me }
        [foul] { $me }'s foul
        [foul_type] { $me }'s foul type
        [disqualification_check] { $me }'s disqualification check
        [reaction] { $me }'s reaction
        [condition] { $me }'s condition
        [corner_work] { $me }'s corner work
        [recovery] { $me }'s recovery
        [computer_plan] the computer's choice of { $me }'s tactic
        [tactic] { $me }'s tactic
        [distress] the referee's look at { $me }
        [retirement_check] whether the corner retires { $me }
        [injury] { $me }'s injury
        [special_action] { $me }'s special action
        [form] { $me }'s form
    }.
