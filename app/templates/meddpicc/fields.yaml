overview:
  top_row: [stage, amount, close_date, on_track, next_step_date]
  sections:
    - title: Status
      fields: [status_summary, next_steps]
    - title: Strategy
      fields: [the_play, how_we_win, risks]
    - title: MEDDPICC
      fields:
        - meddpicc_metrics
        - meddpicc_economic_buyer
        - meddpicc_decision_criteria
        - meddpicc_decision_process
        - meddpicc_paper_process
        - meddpicc_identify_pain
        - meddpicc_champion
        - meddpicc_competition

fields:
  - key: stage
    label: Stage
    type: select
    description: How far the buyer has come.
    owner: crm-updater
    options: [discovery, qualification, evaluation, proposal, negotiation, closed_won, closed_lost]
    closed_options: [closed_won, closed_lost]
    approval_required_options: [closed_won, closed_lost]

  - key: amount
    label: Amount
    type: currency
    description: First-year value of the offer on the table.
    owner: crm-updater

  - key: close_date
    label: Close date
    type: date
    description: When the contract is expected to be signed.
    owner: crm-updater

  - key: on_track
    label: On track
    type: boolean
    description: Whether the deal is likely to be won by its close date.
    owner: strategist
    needs_quote: false
    rubric:
      red: The date has passed or cannot be met, or the deal is stalled or being lost.
      yellow: The date is possible, but a step is undated or there is no slack.
      green: The buyer is keeping to dated steps that fit before the close date.
      stale_after_days: 14

  - key: next_step_date
    label: Next step date
    type: date
    description: When the soonest agreed step is due.
    owner: next-steps
    needs_quote: false

  - key: status_summary
    label: Status summary
    type: text
    description: Where the deal stands and what it hangs on.
    owner: next-steps

  - key: next_steps
    label: Next steps
    type: text
    description: Who has agreed to do what, by when.
    owner: next-steps

  - key: the_play
    label: The play
    type: text
    description: The one approach that fits this deal now, and why.
    owner: strategist
    linked_doc_path: resources/the-play.md
    rubric:
      red: The play is blocked or has failed, or it is to qualify out.
      yellow: The play is clear, but the buyer has not yet responded to it.
      green: The buyer is acting on it.
      stale_after_days: 30

  - key: how_we_win
    label: How we win
    type: text
    description: Why this buyer would choose us over their best alternative.
    owner: strategist
    rubric:
      red: Nothing that they value sets us apart.
      yellow: We have an edge, unproven or not yet valued by those who decide.
      green: Those who decide have named our edge as a reason to buy.
      stale_after_days: 45

  - key: risks
    label: Risks
    type: text
    description: What is most likely to lose or delay the deal.
    owner: strategist
    rubric:
      red: Something could lose the deal, and no counter is under way.
      yellow: Something could delay or shrink it, or a grave risk is being countered.
      green: Only minor risks remain, each with an owner.
      stale_after_days: 21

  - key: meddpicc_metrics
    label: Metrics
    type: text
    description: The measurable result that the buyer expects.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: The buyer disputes the value, or their own numbers are overdue.
      yellow: A baseline or a target but not both, or only our estimate.
      green: The buyer has stated a baseline and a target that justify the price.
      needs_buyer_evidence: true
      stale_after_days: 90

  - key: meddpicc_economic_buyer
    label: Economic buyer
    type: text
    description: Who can release the money, and where they stand.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: Opposed, gone or kept from us, funds are frozen, or still unknown when overdue.
      yellow: Named, but not met, not committed, or of unconfirmed authority.
      green: Their authority is confirmed, and they have backed the purchase to us directly.
      needs_buyer_evidence: true
      stale_after_days: 45

  - key: meddpicc_decision_criteria
    label: Decision criteria
    type: text
    description: What the buyer will judge the options by.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: We miss a must-have, they favour a rival, or they are overdue.
      yellow: Partly known or unranked, or our fit is unproven.
      green: The buyer has named the must-haves and agrees that we meet them.
      needs_buyer_evidence: true
      stale_after_days: 60

  - key: meddpicc_decision_process
    label: Decision process
    type: text
    description: The steps, people and dates that lead to a choice.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: Paused, slipping again and again, going on without us, or overdue.
      yellow: Known in outline, with a step, person or date missing.
      green: The buyer has given steps, people and dates, and is keeping to them.
      needs_buyer_evidence: true
      stale_after_days: 30

  - key: meddpicc_paper_process
    label: Paper process
    type: text
    description: The reviews, contracts and approvals between a yes and a signature.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: Blocked, too long for the close date, or still unknown when overdue.
      yellow: Steps are known, but a lead time, the signer or a key term is open.
      green: The buyer has confirmed steps, signer and dates, and they are on schedule.
      needs_buyer_evidence: true
      stale_after_days: 30

  - key: meddpicc_identify_pain
    label: Identify pain
    type: text
    description: The problem that makes the buyer act, and the cost of waiting.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: The buyer can live with it, or none has been stated when overdue.
      yellow: A problem is admitted, without a consequence or a reason to act now.
      green: Its owner has stated the problem, its consequence and why it cannot wait.
      needs_buyer_evidence: true
      stale_after_days: 90

  - key: meddpicc_champion
    label: Champion
    type: text
    description: Who has influence and sells for us inside the account.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: Ours has left, gone quiet or been overruled, or there is none when overdue.
      yellow: A supporter whose influence or willingness to act is untested.
      green: Someone with influence and a personal stake has acted for us.
      needs_buyer_evidence: true
      stale_after_days: 45

  - key: meddpicc_competition
    label: Competition
    type: text
    description: The buyer's alternatives, doing nothing included, and where we stand.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: A rival, a build or doing nothing is ahead, or the field is still unknown when overdue.
      yellow: Alternatives are known, and the race is open or our place is unclear.
      green: The buyer has said that we lead and why, and has ruled out doing nothing.
      needs_buyer_evidence: true
      stale_after_days: 45
