overview:
  top_row: [stage, amount, close_date, next_step_date]
  sections:
    - title: Status
      fields: [qualification, status_summary, next_steps]
    - title: BANT
      fields: [bant_budget, bant_authority, bant_need, bant_timeline]

fields:
  - key: stage
    label: Stage
    type: select
    description: The last step that the buyer has taken.
    owner: crm-updater
    options: [discovery, qualification, proposal, negotiation, closed_won, closed_lost]
    closed_options: [closed_won, closed_lost]
    approval_required_options: [closed_won, closed_lost]

  - key: amount
    label: Amount
    type: currency
    description: What our current offer is worth in its first year.
    owner: crm-updater

  - key: close_date
    label: Close date
    type: date
    description: When the buyer expects to sign.
    owner: crm-updater

  - key: next_step_date
    label: Next step date
    type: date
    description: The soonest agreed date still ahead.
    owner: next-steps
    needs_quote: false

  - key: qualification
    label: Qualification
    type: text
    description: Pursue, nurture or disqualify, and why.
    owner: qualifier
    rubric:
      red: Disqualify. There is no need, no fit or no way to pay.
      yellow: Nurture, or pursue with a gap that could change the verdict.
      green: Pursue. Need and timeline are confirmed, and the approver and the money are within reach.
      stale_after_days: 21

  - key: status_summary
    label: Status summary
    type: text
    description: Where the deal stands, in a sentence.
    owner: next-steps

  - key: next_steps
    label: Next steps
    type: text
    description: What each side has promised.
    owner: next-steps

  - key: bant_budget
    label: Budget
    type: text
    description: Where the money would come from, and whether it is enough.
    owner: qualifier
    linked_doc_path: resources/bant.md
    rubric:
      red: Frozen, far below our price, or still unknown after a proposal.
      yellow: A likely source, with the amount or its approval open.
      green: The buyer has confirmed funds that cover our price.
      needs_buyer_evidence: true
      stale_after_days: 45

  - key: bant_authority
    label: Authority
    type: text
    description: Who can approve the purchase, and whether we have reached them.
    owner: qualifier
    linked_doc_path: resources/bant.md
    rubric:
      red: The approver is opposed, kept from us, or still unknown after a proposal.
      yellow: The approver is named, but we have not heard from them.
      green: The person who can approve this amount is talking with us and in favour.
      needs_buyer_evidence: true
      stale_after_days: 45

  - key: bant_need
    label: Need
    type: text
    description: The buyer's problem and what it costs them.
    owner: qualifier
    linked_doc_path: resources/bant.md
    rubric:
      red: They can live with it, or we cannot solve it.
      yellow: A problem is admitted, without a cost or an owner.
      green: The buyer has stated a problem that we solve, and what it costs.
      needs_buyer_evidence: true
      stale_after_days: 60

  - key: bant_timeline
    label: Timeline
    type: text
    description: When the buyer needs it, and what sets that date.
    owner: qualifier
    linked_doc_path: resources/bant.md
    rubric:
      red: Put off, slipping again and again, or nothing calls for action.
      yellow: A wished-for date, with no consequence for missing it.
      green: The buyer has tied a date to an event on their side, and is acting on it.
      needs_buyer_evidence: true
      stale_after_days: 30
