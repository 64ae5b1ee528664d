### Spanish commentary, model-translated from en.ftl, which explains the variables.
### No name follows "y" or "o", which would have to be "e" or "u" before some names.

## Before a round

a-referee =
    { $referee ->
        [very_lenient] un árbitro muy permisivo
        [lenient] un árbitro permisivo
       *[normal] un árbitro ecuánime
        [strict] un árbitro estricto
    }
referee-drawn =
    Al combate le toca { a-referee }.
    Esta noche tenemos { a-referee }.
    El tercero en el ring es { a-referee }.
    Dirige la pelea { a-referee }.
    Los púgiles se las verán con { a-referee }.
    La comisión ha designado a { a-referee }.
doctor-is =
    { $doctor ->
        [cautious] no duda en parar un combate
       *[balanced] tiene fama de sensato
        [permissive] rara vez para un combate
    }
doctor-drawn =
    El médico de turno { doctor-is }.
    El médico de esta noche { doctor-is }.
    El médico de la velada { doctor-is }.
    El médico de la comisión { doctor-is }.
    Las dos esquinas saben que el médico { doctor-is }.
    Dicen que este médico { doctor-is }.
both-controls = { $mine } para { $me } y { $theirs } para { $foe }
control-conversion =
    Los números de control son { both-controls }.
    El control queda en { both-controls }.
    Las cifras de control son { both-controls }.
    El control resulta ser de { both-controls }.
    Se disputarán el control con { both-controls }.
    Frente a frente, sus números de control son { both-controls }.
referee-error =
    El árbitro revisa las dos esquinas.
    El árbitro llama a los púgiles.
    El árbitro manda salir a los segundos.
    El árbitro ocupa su sitio.
    El árbitro hace una seña al cronometrador.
    El árbitro echa un vistazo a ambos.
form-usual =
    { $me } llega a punto, como siempre.
    { $me } calienta sin aspavientos.
    No hay sorpresas en el calentamiento de { $me }.
    { $me } ha dado el peso sin problemas.
    Parece una noche más para { $me }.
    { $me } camina hacia el ring con calma.
form-good =
    { $me } tiene chispa esta noche.
    { $me } ha hecho una gran preparación, y se nota.
    { $me } se mueve con mucha soltura.
    { $me } llega en plena forma.
    { $me } no ve la hora de que suene la campana.
    El calentamiento dice que { $me } está en su mejor momento.
form-poor =
    A { $me } le falta chispa esta noche.
    A { $me } le ha costado dar el peso.
    Algo no va bien con { $me }.
    { $me } no llega en su mejor forma.
    { $me } calienta con desgana.
    { $me } parece fuera de ritmo.
known-for =
    { $id ->
        [strong_closer] { $me } suele terminar con fuerza
        [absorber] { $me } sabe encajar el castigo
        [southpaw] { $me } tiene una guardia zurda difícil de descifrar
        [intellect] { $me } boxea con inteligencia
        [inconsistent] { $me } da una de cal y otra de arena
        [safety_first] { $me } prefiere no arriesgar
        [stealth_fouler] { $me } sabe bien lo que un árbitro no ve
        [fast_start] { $me } suele salir con todo
       *[other] { $me } trae un rasgo al ring: { $trait }
    }
trait =
    { known-for }.
    Recordemos que { known-for }.
    No es ningún secreto que { known-for }.
    A pie de ring se comenta que { known-for }.
    La otra esquina sabe que { known-for }.
    Otros combates han demostrado que { known-for }.
sets-in =
    { $id ->
        [strong_closer] { $me } se crece
        [second_wind] { $me } encuentra un segundo aire
        [fast_start] { $me } empieza a pagar su rápida salida
       *[other] { $me } muestra un rasgo: { $trait }
    }
trait-sets-in =
    { sets-in }.
    Ahora { sets-in }.
    Llega la fase en la que { sets-in }.
    Es aquí donde { sets-in }.
    Con el paso de los asaltos, { sets-in }.
    A estas alturas, { sets-in }.
to-aim =
    { $tactic ->
       *[none] pelear como siempre
        [inside] pelear en corto
        [outside] pelear a distancia
        [cover_up] cubrirse
        [knockout] buscar el nocaut
    }
computer-plan =
    La esquina le pide a { $me } { to-aim }.
    La esquina de { $me } tiene un plan: { to-aim }.
    La consigna para { $me } es { to-aim }.
    El entrenador de { $me } aconseja { to-aim }.
    En el banquillo, a { $me } le mandan { to-aim }.
    El último consejo para { $me } es { to-aim }.
tactic-works =
    { $me } sale a { to-aim }, y lo hace bien.
    { $me } cumple la orden de { to-aim }.
    { $me } sigue el plan de { to-aim }.
    A { $me } le mandan { to-aim }, y hace justo eso.
    { $me } quiere { to-aim }, y le funciona.
    { $me } hace caso a su esquina, que pidió { to-aim }.
tactic-answers =
    { $me } elige { to-aim }, la respuesta perfecta a { $foe }.
    Al { to-aim }, { $me } desbarata el plan de { $foe }.
    La orden de { to-aim } es un acierto: da a { $me } ventaja sobre { $foe }.
    { $me } sale a { to-aim }, y hace caer a { $foe } en la trampa.
    { $me } decide { to-aim }, lo último que quería { $foe }.
    La esquina ha leído bien a { $foe } al pedirle a { $me } { to-aim }.
tactic-fails =
    A { $me } le mandan { to-aim }, pero no le sale.
    { $me } intenta { to-aim }, sin éxito.
    El plan es { to-aim }, pero { $me } no encuentra la manera.
    A { $me } le piden { to-aim }, y no sabe cómo.
    { $foe } no deja a { $me } { to-aim }.
    { $me } quiere { to-aim }, y lo hace mal.
initiative =
    { $me } va a arrancar primero.
    { $me } se prepara antes que su rival.
    { $me } tiene más prisa por empezar.
    { $me } ya se va adelantando.
    { $me } espera la campana en pie.
    { $me } no piensa perder el tiempo.
first-round =
    Primer asalto: { $me } contra { $foe }.
    Suena la primera campana: { $me } se mide con { $foe }.
    { $me } choca los guantes con { $foe }, y empieza el combate.
    Allá vamos: { $me } en la esquina roja, { $foe } en la azul.
    { $me } sale al primer asalto frente a { $foe }.
    Se acabaron las palabras: { $me } se enfrenta a { $foe }.
round-start =
    Empieza el asalto { $round }.
    Salen para el asalto { $round }.
    Suena la campana del asalto { $round }.
    Segundos fuera, asalto { $round }.
    Ya está en marcha el asalto { $round }.
    Vamos al asalto { $round }.
last-round =
    Asalto { $round }, el último.
    Chocan los guantes para el asalto final.
    Suena la campana del último asalto.
    Queda un solo asalto.
    Segundos fuera para el asalto { $round }, y no habrá más.
    Ya está en marcha el último asalto.

## Exchanges

control =
    { $me } toma el control.
    { $me } da un paso al frente.
    { $me } ve un hueco.
    { $me } presiona.
    { $me } encuentra la distancia.
    { $me } se decide.
    { $me } acorta la distancia.
    { $me } lleva la iniciativa.
no-control =
    { $me } no encuentra hueco.
    { $me } amaga, y se lo piensa mejor.
    { $me } ronda a su rival.
    { $me } está fuera de distancia.
    { $me } busca por dónde entrar.
    { $foe } no le ofrece blanco a { $me }.
    { $me } tantea con la mano adelantada.
    { $me } duda.
lull =
    { $me } se toma un respiro.
    { $me } deja pasar la ocasión.
    Baja el ritmo.
    { $me } prefiere esperar.
    Se estudian, y nadie suelta las manos.
    { $me } retrocede y recompone la guardia.
slip =
    { $me } resbala.
    { $me } pisa una zona mojada.
    A { $me } se le van los pies, sin golpe alguno.
    { $me } se pasa de largo y trastabilla.
    { $me } tropieza al enredarse los pies de ambos.
    { $me } patina en la lona.
clinch =
    { $me } traba a { $foe }.
    { $me } se agarra.
    { $me } se echa encima de { $foe }.
    { $me } abraza a su rival, y el árbitro los separa.
    { $me } le sujeta los brazos a { $foe }.
    { $me } busca el agarre.
escape =
    { $me } gira y sale al centro del ring.
    { $me } sale del apuro.
    { $me } se zafa.
    { $me } da un paso lateral y recupera espacio.
    { $me } se agacha y escapa.
    { $foe } no logra retener a { $me }.
move-centre =
    { $me } planta la pelea en el centro.
    { $me } se adueña del centro.
    { $me } se mueve por el medio del ring.
    { $me } lleva la pelea al centro.
    { $me } usa todo el ring.
    { $me } se aleja de las cuerdas.
move-ropes =
    { $me } encierra a { $foe } contra las cuerdas.
    { $me } hace retroceder a { $foe } hasta las cuerdas.
    { $me } empuja a { $foe } a las cuerdas.
    { $me } tiene a { $foe } contra las cuerdas.
    { $foe } tiene que irse a las cuerdas.
    { $me } lleva a { $foe } a las cuerdas.
move-corner =
    { $me } atrapa a { $foe } en una esquina.
    { $me } corta el ring y acorrala a { $foe }.
    { $me } arrincona a { $foe }.
    { $foe } retrocede hasta una esquina.
    { $me } tiene a { $foe } en un rincón.
    { $me } no deja a { $foe } salir de la esquina.
miss =
    { $me } falla.
    { $me } golpea el aire.
    El golpe de { $me } se queda corto.
    { $foe } se agacha bajo el golpe de { $me }.
    { $me } no da en el blanco.
    { $foe } esquiva con la cintura.
    { $me } suelta la mano, pero { $foe } ya no está.
counter-miss =
    Falla la contra de { $me }.
    { $me } responde, y también falla.
    La réplica de { $me } se queda corta.
    { $me } no consigue castigar a { $foe }.
    { $me } llega tarde con la contra.
    { $me } contesta al aire.
blocked =
    { $foe } bloquea el golpe de { $me }.
    El golpe de { $me } da en los guantes.
    { $foe } lo recibe en los brazos.
    { $me } choca con la guardia de { $foe }.
    { $foe } desvía el golpe.
    { $foe } detiene con el hombro el golpe de { $me }.
counter-blocked =
    { $foe } bloquea la contra de { $me }.
    La réplica de { $me } da en los guantes.
    { $me } responde contra la guardia de { $foe }.
    { $foe } se cubre a tiempo de la contra.
    { $foe } desvía la respuesta de { $me }.
    { $me } contragolpea, pero solo a los brazos.
a-punch =
    { $punch ->
       *[jab] un jab
        [sharp_jab] un jab seco
        [hook] un gancho
        [sharp_hook] un buen gancho
        [cross] un directo
        [sharp_cross] un directo limpio
        [combination] una combinación
        [sharp_combination] una rápida combinación
        [uppercut] un uppercut
        [sharp_uppercut] un duro uppercut
    }
punch =
    { $me } conecta { a-punch }.
    { $me } entra con { a-punch }.
    { $me } alcanza a { $foe } con { a-punch }.
    { $me } puntúa con { a-punch }.
    { $foe } encaja { a-punch } de { $me }.
    { $me } acierta con { a-punch }.
    { $me } coloca { a-punch }.
counter =
    { $me } contragolpea con { a-punch }.
    { $me } responde con { a-punch }.
    { $me } se lo hace pagar a { $foe } con { a-punch }.
    Vuelve { $me } con { a-punch }.
    { $me } castiga un fallo con { a-punch }.
    { $foe } se descubre, y recibe { a-punch } de { $me }.
hits-with =
    { $counter ->
        [yes] replica con
       *[no] conecta
    }
heavy =
    { $me } { hits-with } un golpe potente.
    { $me } { hits-with } una mano sólida, pero { $foe } sigue en pie.
    { $me } { hits-with } un mazazo.
    { $me } { hits-with } un golpe que se oye al fondo de la sala.
    { $foe } resopla cuando { $me } { hits-with } una mano dura.
    { $me } { hits-with } un golpe que lleva todo el peso detrás.
heavy-hurts =
    { $me } { hits-with } un golpe potente, que hace daño a { $foe }.
    { $me } { hits-with } una mano que le dobla las rodillas a { $foe }.
    { $foe } se tambalea cuando { $me } { hits-with } un golpazo.
    { $me } { hits-with } un golpe que sacude a { $foe }.
    { $me } { hits-with } una mano feroz, que pone a { $foe } en apuros.
    { $foe } da tumbos cuando { $me } { hits-with } un golpe duro.
heavy-floors =
    ¡{ $me } { hits-with } un golpe enorme!
    ¡{ $me } { hits-with } una mano tremenda!
    ¡{ $me } { hits-with } un golpe que { $foe } no ve venir!
    ¡{ $me } { hits-with } una mano perfecta al mentón!
    ¡{ $me } { hits-with } un golpe demoledor!
    ¡{ $me } { hits-with } un golpe que pone al público en pie!
killer-instinct =
    { $me } va a rematar.
    { $me } huele la ocasión.
    { $me } se le echa encima a { $foe }.
    { $me } no le da respiro a { $foe }.
    { $me } redobla el castigo.
    { $me } quiere acabar ya.

## Knockdowns and stoppages

knockdown =
    ¡Cae { $me }!
    ¡{ $me } se va al suelo!
    ¡{ $me } besa la lona!
    ¡{ $me } está en la lona!
    ¡Al suelo { $me }!
    ¡Caída de { $me }!
nth-time =
    { $times ->
        [2] segunda vez
        [3] tercera vez
        [4] cuarta vez
        [5] quinta vez
       *[other] { $times }.ª vez
    }
knockdown-again =
    ¡Vuelve a caer { $me }, por { nth-time } en el combate!
    ¡{ $me } se va al suelo por { nth-time } esta noche!
    ¡{ $me } besa la lona por { nth-time }!
    ¡Por { nth-time } esta noche, { $me } está en la lona!
    ¡{ $me } se desploma por { nth-time } en la pelea!
    ¡Otra caída! { $me } cae por { nth-time }.
knockdown-again-in-round =
    ¡{ $me } cae por { nth-time } en este asalto!
    ¡Otra vez al suelo { $me }, por { nth-time } en el asalto!
    ¡Por { nth-time } en el asalto, { $me } besa la lona!
    ¡{ $me } vuelve a la lona, por { nth-time } en este asalto!
    ¡{ $me } se desploma por { nth-time } desde la campana!
    ¡De nuevo! { $me } cae por { nth-time } en un mismo asalto.
count-begins =
    El árbitro inicia la cuenta.
    Empieza la cuenta para { $me }.
    Mandan a { $foe } a una esquina neutral.
    El árbitro está contando.
    ¿Podrá levantarse { $me }?
    Todos miran a { $me } mientras empieza la cuenta.
counted-out =
    ¡Le cuentan diez a { $me }!
    ¡Ocho, nueve, diez: { $me } no se levanta!
    ¡{ $me } no supera la cuenta!
    ¡El árbitro llega a diez con { $me } todavía en la lona!
    ¡{ $me } intenta levantarse, pero ya es tarde!
    ¡Se acabó: { $me } se queda en el suelo!
count =
    { $me } está en pie a la cuenta de { $count }.
    { $me } se levanta a la cuenta de { $count }.
    { $me } logra incorporarse en el { $count }.
    { $me } ya está de pie cuando la cuenta llega a { $count }.
    En el { $count }, { $me } vuelve a estar en pie.
    El árbitro le cuenta hasta { $count } a { $me }, que se levanta.
stopped =
    El árbitro interviene para salvar a { $me }.
    El árbitro ha visto bastante: { $me } recibe demasiado castigo.
    El árbitro lo para, pues { $me } ya no responde.
    Se acabó para { $me }: el árbitro detiene el combate.
    El árbitro se interpone para proteger a { $me }.
    { $me } no está en condiciones de seguir, y el árbitro lo para.
distress =
    El árbitro mira de cerca a { $me }.
    El árbitro se acerca, pendiente de { $me }.
    El árbitro quiere ver una reacción de { $me }.
    El árbitro mira a los ojos a { $me }, y deja seguir.
    { $me } recibe el beneficio de la duda.
    El árbitro ronda, pero no interviene.

## Cuts

injury =
    { injury-kind }{ $severity ->
        [minor] {" "}leve
        [major] {" "}grave
       *[none] {""}
    } { injury-place }
injury-kind =
    { $kind ->
        [cut] corte
        [swelling] hematoma
       *[other] corte o hematoma
    }
injury-side =
    { $side ->
        [left] {" "}izquierdo
        [right] {" "}derecho
       *[none] {""}
    }
injury-place =
    { $place ->
        [cheek] en el pómulo{ injury-side }
        [forehead] en la frente
        [nose] en la nariz
        [lip] en el labio
        [mouth] dentro de la boca
        [under_eye] bajo el ojo{ injury-side }
        [over_eye] sobre el ojo{ injury-side }
       *[none] en la cara
    }
cause =
    { $by ->
        [butt] , por un choque de cabezas
        [blocked] , a pesar de la guardia
       *[blow] {""}
    }
cut =
    { $me } tiene un { injury }{ cause }.
    Eso deja a { $me } con un { injury }{ cause }.
    { $me } acusa el castigo: un { injury }{ cause }.
    { $me } sale del cruce con un { injury }{ cause }.
    Problemas para { $me }: un { injury }{ cause }.
    { $me } muestra ahora un { injury }{ cause }.
reopens =
    { $kind ->
        [cut] se reabre
       *[other] empeora
    }
cut-again =
    El { injury-kind } de { $me } { injury-place } { reopens }{ cause }.
    El { injury-kind } que { $me } tenía { injury-place } { reopens }{ cause }.
    Más problemas para { $me }: el { injury-kind } { injury-place } { reopens }{ cause }.
    Mala noticia para la esquina de { $me }: { reopens } el { injury-kind } { injury-place }{ cause }.
    { $me } recibe en el mismo sitio, y el { injury-kind } { injury-place } { reopens }{ cause }.
    { $me } hace una mueca: { reopens } el { injury-kind } { injury-place }{ cause }.
no-cut =
    { $me } no tiene marcas.
    Eso no deja huella en { $me }.
    { $me } se palpa la cara, y no hay sangre.
    La cara de { $me } sigue limpia.
    No hay daños en la cara de { $me }.
    La piel de { $me } aguanta.
no-new-cut =
    La cara de { $me } no empeora con eso.
    Eso no agrava las heridas de { $me }.
    { $me } no sufre daños nuevos.
    Ese golpe no toca la zona dañada de { $me }.
    { $me } no suma más marcas.
    Las heridas de { $me } siguen igual.
inspection-continue =
    El árbitro mira la cara de { $me }, y manda seguir.
    Al árbitro no le preocupa el estado de { $me }.
    El árbitro deja seguir a { $me }.
    Un vistazo a { $me }, y la pelea continúa.
    El árbitro no ve motivo para que el médico examine a { $me }.
    { $me } puede continuar.
inspection-call_doctor = El árbitro llama al médico para que vea a { $me }.
inspection-stop = El árbitro lo para: las heridas de { $me } son demasiado graves.
doctor-continue = El médico autoriza a { $me } a seguir.
doctor-one_more_round = El médico concede a { $me } solo un asalto más después de este.
doctor-last-round = El médico deja seguir a { $me }, por ser el último asalto.
doctor-stop = El médico no deja seguir a { $me }.

## Injuries and special actions

body-injury =
    { $injury ->
       *[head_clash] aturdimiento por un choque de cabezas
        [rib] lesión en las costillas
        [leg] lesión en la pierna
        [nose] nariz rota
        [hand_slight] lesión leve en la mano
        [hand_severe] lesión grave en la mano
        [hand_moderate] lesión en la mano
        [jaw] lesión en la mandíbula
        [shoulder] lesión en el hombro
        [ankle] tobillo torcido
    }
injured = { $me } se hace daño: { body-injury }.
foe-injured = { $foe } se lleva la peor parte: { body-injury }.
injury-borne = { $me } seguirá pese a su { body-injury }.
injury-stops = { $me } no puede seguir por su { body-injury }.
special-action =
    { $action ->
       *[pause] El árbitro detiene el tiempo, y los dos toman aire.
        [bite] ¡{ $me } muerde a { $foe }!
        [complaint] { $me } se vuelve a protestar; { $foe } no espera.
        [exchange] Los dos conectan a la vez.
        [hit_on_break] { $me } golpea a { $foe } al separarse.
        [early_bell] El cronometrador se adelanta con la campana.
    }{ $call ->
        [warning] {" "}Recibe una advertencia.
        [deduction] {" "}Le cuesta un punto.
       *[none] {""}
    }
extra-points =
    { $me } suma { $count } { $count ->
        [one] punto
       *[other] puntos
    }.

## Fouls

for-a-foul =
    { $foul ->
        [low_blow] {" "}por un golpe bajo
        [head_butt] {" "}por un cabezazo
        [rabbit_punch] {" "}por un golpe en la nuca
        [pushing_head_down] {" "}por bajarle la cabeza al rival
        [elbow] {" "}por un codazo
        [lacing] {" "}por raspar con los cordones
        [hitting_on_break] {" "}por golpear en la separación
        [holding_and_hitting] {" "}por sujetar y golpear
        [eye_gouging] {" "}por meter el pulgar en el ojo
        [shoulder] {" "}por usar el hombro
       *[none] {""}
    }
foul-no_foul =
    { $foe } protesta, pero el árbitro no ve falta.
    { $foe } mira al árbitro, que no le hace caso.
    { $me } roza el límite, y se libra.
    La pelea se ensucia, pero el árbitro deja seguir.
    La esquina de { $foe } pide falta, en vano.
    El árbitro no ve nada irregular en { $me }.
foul-caution =
    El árbitro habla con los dos púgiles.
    El árbitro pide a ambos una pelea limpia.
    Los dos reciben un toque de atención.
    El árbitro reprende a ambos.
    La pelea se enreda, y el árbitro se lo dice.
    El árbitro llama al orden a los dos.
foul-warning =
    El árbitro advierte a { $me }{ for-a-foul }.
    Advertencia para { $me }{ for-a-foul }.
    { $me } recibe un aviso{ for-a-foul }.
    El árbitro para la acción y advierte a { $me }{ for-a-foul }.
    Duras palabras para { $me }{ for-a-foul }.
    { $me } se lleva una reprimenda{ for-a-foul }.
foul-deduction =
    El árbitro le quita un punto a { $me }{ for-a-foul }.
    { $me } pierde un punto{ for-a-foul }.
    Un punto menos para { $me }{ for-a-foul }.
    El árbitro lo indica a los jueces: un punto menos a { $me }{ for-a-foul }.
    A { $me } le descuentan un punto{ for-a-foul }.
    El árbitro penaliza con un punto a { $me }{ for-a-foul }.
foul-type =
    La sanción a { $me } es{ for-a-foul }.
    Ha sido{ for-a-foul }.
    El árbitro le indica a { $me } que es{ for-a-foul }.
    El árbitro señala que ha sido{ for-a-foul }.
    Es{ for-a-foul }, dice el árbitro.
    A { $me } le han llamado la atención{ for-a-foul }.
not-disqualified = El árbitro no llega a descalificar a { $me }.
disqualified = ¡El árbitro descalifica a { $me }!
reaction-none = { $me } acepta la decisión con calma.
reaction-deduction = { $me } protesta, y pierde otro punto.
reaction-disqualified = ¡{ $me } pierde los estribos, y llega la descalificación!
head-butt =
    La herida de { $me } viene de un cabezazo, así que { $result ->
       *[technical_draw] nadie gana
        [technical_decision] decidirán las tarjetas
        [disqualification] descalifican a { $foe }
        [no_contest] el combate queda sin resultado
    }.
miscall-misses_flash_knockdown = El árbitro lo da por resbalón, así que { $me } no suma nada.
miscall-calls_slip_knockdown = El árbitro lo cuenta como caída a favor de { $me }.
miscall-favors_named_fighter = El árbitro se ablanda, y solo advierte a { $me }.
miscall-ignores_low_blows = El árbitro rectifica y perdona a { $me }: el golpe le pareció legal.
miscall-loves_spotlight = El árbitro sermonea largamente a { $me }, y ambos descansan.

## After a round

tally =
    { $mine } { $mine ->
        [one] punto
       *[other] puntos
    } a { $theirs }
bell-even =
    La campana cierra un asalto igualado, { tally }.
    Nada los separa al sonar la campana: { tally }.
    El asalto acaba en tablas en cuanto a golpes, { tally }.
    Reparto de méritos en los cruces, { tally }.
    Campana, y nadie saca ventaja: { tally }.
    Ninguno supera al otro en este asalto: { tally }.
bell-close =
    La campana cierra un asalto parejo, con { $me } algo por delante en golpes, { tally }.
    { $me } gana los cruces por poco, { tally }.
    Poca diferencia en este asalto: en golpes, { tally } para { $me }.
    Al sonar la campana, { $me } tiene una ligera ventaja en golpes, { tally }.
    En un asalto reñido, { $me } supera por poco a { $foe }, { tally }.
    { $me } suma un poco más con sus golpes, { tally }.
bell-clear =
    La campana cierra un buen asalto de { $me }, { tally }.
    { $me } lleva la mejor parte en los cruces, { tally }.
    Los golpes más claros del asalto han sido de { $me }, { tally }.
    { $me } trabaja más que { $foe } en este asalto, { tally }.
    Al sonar la campana, { $me } va claramente por delante en golpes, { tally }.
    { $me } pega claramente más que { $foe } en este asalto, { tally }.
bell-wide =
    La campana cierra un asalto de un solo color: { tally } para { $me }.
    { $foe } agradece la campana, tras ceder por { tally }.
    Todo el asalto ha sido de { $me }, { tally }.
    { $me } domina el asalto, { tally }.
    Gran asalto de { $me }, { tally }.
    { $foe } no ha tenido respuesta ante { $me } en este asalto: { tally }.
both-tallies = Los puntos son { $mine } para { $me } y { $theirs } para { $foe }.
bell-points =
    La campana cierra el asalto. { both-tallies }
    Suena la campana. { both-tallies }
    Se acaba el asalto. { both-tallies }
    Vuelven a sus esquinas. { both-tallies }
    Les toca puntuar a los jueces. { both-tallies }
    Se agota el tiempo del asalto. { both-tallies }
bell-knockdown =
    La campana cierra un asalto en el que { $foe } ha estado en el suelo. { both-tallies }
    { $foe } ha caído, pero oye la campana. { both-tallies }
    { $foe } recordará el sabor de la lona. { both-tallies }
    { $me } ha seguido en pie todo el asalto; { $foe }, no. { both-tallies }
    { $foe } acaba el asalto tras pasar por la lona. { both-tallies }
    Los jueces tendrán en cuenta la caída de { $foe }. { both-tallies }
bell-both-down = Los dos han caído en este asalto. { both-tallies }
score =
    El juez { $judge } puntúa { $mine }-{ $theirs } para { $me }.
    El juez { $judge } lo ve { $mine }-{ $theirs } para { $me }.
    Es { $mine }-{ $theirs } para { $me } según el juez { $judge }.
    El juez { $judge } se lo da a { $me }, { $mine }-{ $theirs }.
    El juez { $judge } anota { $mine }-{ $theirs } para { $me }.
    { $me } lo gana { $mine }-{ $theirs } en la tarjeta del juez { $judge }.
score-round =
    El juez { $judge } da el asalto a { $me }.
    El juez { $judge } lo ve para { $me }.
    Es de { $me } según el juez { $judge }.
    El juez { $judge } se inclina por { $me }.
    El juez { $judge } lo anota para { $me }.
    { $me } lo gana en la tarjeta del juez { $judge }.
score-even =
    El juez { $judge } lo puntúa igualado.
    El juez { $judge } no logra separarlos.
    El juez { $judge } lo ve en tablas.
    Es un asalto igualado para el juez { $judge }.
    El juez { $judge } no ve diferencia.
    El juez { $judge } lo da empatado.
fatigue =
    A { $me } se le acaba la gasolina.
    { $me } se deja caer en el banquillo, sin fuerzas.
    El ritmo le pasa factura a { $me }.
    { $me } ya respira con dificultad.
    A { $me } le pesan los brazos.
    A { $me } le queda muy poco.
condition-fine = Ese asalto tan duro no le deja secuelas a { $me }.
condition-slowed = Este asalto ha hecho mella en { $me }.
condition-lasting = Este asalto ha dejado una huella profunda en { $me }.
corner-better =
    La esquina hace un buen trabajo en la cara de { $me }.
    La esquina de { $me } controla el daño.
    { $me } tiene mejor aspecto tras la cura.
    La esquina remienda a { $me }.
    Un minuto de trabajo mejora la cara de { $me }.
    La esquina de { $me } se gana el sueldo.
corner-same =
    La esquina poco puede hacer por la cara de { $me }.
    Las heridas de { $me } no mejoran con el descanso.
    La esquina atiende a { $me }, sin resultado.
    La cara de { $me } sigue más o menos igual.
    Un minuto no le basta a la esquina de { $me }.
    La esquina de { $me } solo consigue que el daño no vaya a más.
corner-worse =
    La esquina solo empeora la cara de { $me }.
    La esquina de { $me } pierde la batalla contra las heridas.
    { $me } tiene peor aspecto tras la cura.
    La esquina falla, y lo paga { $me }.
    Las heridas de { $me } empeoran en el descanso.
    La torpeza de la esquina perjudica a { $me }.
recovered =
    A { $me } se le despeja la cabeza en el descanso.
    { $me } parece haberse recuperado.
    El minuto de descanso le sienta bien a { $me }.
    { $me } vuelve a tener las piernas firmes.
    { $me } asiente a su esquina, con la mirada clara.
    { $me } se ha repuesto de la caída.
not-recovered =
    { $me } sigue grogui.
    Un minuto no basta para que { $me } se recupere.
    A { $me } todavía no le responden las piernas.
    { $me } sigue con la mirada perdida en el banquillo.
    La esquina no logra despejar a { $me }.
    { $me } todavía acusa la caída.
not-retired =
    La esquina de { $me } habla de parar, y decide seguir.
    { $me } convence a su esquina para seguir.
    La toalla se queda, por ahora, en la esquina de { $me }.
    El entrenador de { $me } se preocupa, pero calla.
    { $me } no quiere ni oír hablar de abandonar.
    La esquina de { $me } se lo piensa, y deja seguir.
retired = La esquina de { $me } tira la toalla.

## Where the bout stands

no-round-yet = Aún no hay ningún asalto.
standing = Así está el combate tras el asalto { $round }.
method =
    { $method ->
       *[ko] nocaut
        [tko] nocaut técnico
        [tko_cuts] nocaut técnico por cortes
        [tko_injury] nocaut técnico por lesión
        [unanimous_decision] decisión unánime
        [split_decision] decisión dividida
        [majority_decision] decisión mayoritaria
        [unanimous_draw] empate unánime
        [split_draw] empate dividido
        [majority_draw] empate mayoritario
        [disqualification] descalificación
        [technical_decision] decisión técnica
        [technical_draw] empate técnico
        [no_contest] pelea sin resultado
        [retirement] abandono
    }
how =
    { method } { $ending ->
        [decision] tras { $round } { $round ->
            [one] asalto
           *[other] asaltos
        } ({ $cards })
        [retirement] tras el asalto { $round }
       *[stoppage] al minuto { $time } del asalto { $round }
    }
result-win = { $me } gana por { how }.
result-even = El combate termina en { how }.
card-for = { $mine }-{ $theirs } para { $me }
next-card =
    Saca { $timed ->
        [yes] la siguiente carta
       *[no] una carta cualquiera
    } para { $purpose ->
        [referee_drawn] el sorteo del árbitro
        [doctor_drawn] el sorteo del médico
        [referee_error] el error del árbitro
        [initiative] ver quién intenta primero tomar el control
        [score] los jueces
        [control] el intento de control de { $me }
       *[action] la acción de { $me }
        [counter] la contra de { $me }
        [punch] el golpe de { $me }
        [clinch] el agarre de { $me }
        [movement] el movimiento de { $me }
        [heavy_punch] el golpe potente de { $me }
        [knockout_check] ver si noquean a { $me }
        [count] la cuenta de { $me }
        [cut] el corte de { $me }
        [cut_inspection] la revisión de las heridas de { $me }
        [doctor] el examen médico de { $me }
        [foul] la falta de { $me }
        [foul_type] el tipo de falta de { $me }
        [disqualification_check] ver si descalifican a { $me }
        [reaction] la reacción de { $me }
        [condition] el estado de { $me }
        [corner_work] la cura de { $me }
        [recovery] la recuperación de { $me }
        [computer_plan] la táctica que la máquina elige para { $me }
        [tactic] la táctica de { $me }
        [distress] ver si el árbitro salva a { $me }
        [retirement_check] ver si la esquina retira a { $me }
        [injury] la lesión de { $me }
        [special_action] la acción especial de { $me }
        [form] la forma de { $me }
    }.
