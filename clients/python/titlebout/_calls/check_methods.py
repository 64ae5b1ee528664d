# `make generate` writes this file from the checks' declarations. Do not edit it.
"""The clients' method for each check."""

from titlebout import checks
from titlebout._calls.adjudication import resolving


class CheckMethods:
    knockdown = resolving(checks.knockdown)
    knockout = resolving(checks.knockout)
    recovery = resolving(checks.recovery)
    technical_knockout = resolving(checks.technical_knockout)
    stoppage_time = resolving(checks.stoppage_time)
    cut = resolving(checks.cut)
    cut_inspection = resolving(checks.cut_inspection)
    doctor_call = resolving(checks.doctor_call)
    doctor = resolving(checks.doctor)
    corner = resolving(checks.corner)
    condition = resolving(checks.condition)
    round_score = resolving(checks.round_score)
    decision = resolving(checks.decision)
    control_factors = resolving(checks.control_factors)
    clinch = resolving(checks.clinch)
    referee_error = resolving(checks.referee_error)
    foul = resolving(checks.foul)
    disqualification = resolving(checks.disqualification)
    reaction = resolving(checks.reaction)
    foul_type = resolving(checks.foul_type)
    head_butt = resolving(checks.head_butt)
    select_referee = resolving(checks.select_referee)
    select_doctor = resolving(checks.select_doctor)
    tactic = resolving(checks.tactic)
    computer_plan = resolving(checks.computer_plan)
    distress = resolving(checks.distress)
    retirement = resolving(checks.retirement)
    form = resolving(checks.form)
    injury = resolving(checks.injury)
    special_action = resolving(checks.special_action)
