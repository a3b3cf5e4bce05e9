overview:
  top_row: [stage, amount, close_date, next_step_date]
  sections:
    - title: Status
      fields: [qualification, status_summary, next_steps, competitors, forecast_category, loss_reason]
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
    cues:
      forward_only: true
      words:
        paper: contract agreement msa order-form paperwork sow
      options:
        qualification:
          - budget is|has-been .. approved|allocated|set-aside|signed-off|earmarked
          - we have .. set-aside|earmarked|budgeted|approved-budget
        proposal:
          - attached|attaching|enclosed|here-is|sent|received|reviewed|thanks-for|thank-you-for .. proposal|quote|quotation
          - proposal|quote|quotation .. attached|enclosed|comes-to|totals
        negotiation:
          - attached|attaching|here-are|sent|received|returned|thanks-for .. redlines|markup|mark-up|order-form|msa
          - redlines|order-form|msa .. attached|are-back|came-back
          - legal|counsel is-reviewing|are-reviewing|has-reviewed|has-started ... <paper>
          - <paper> is .. with legal|procurement|counsel
          - you are our preferred|chosen|selected vendor|supplier|partner
        closed_won:
          - we|i have-signed|signed|countersigned|have-countersigned|just-signed the|your <paper>
          - <paper> is|was|has-been .. signed|countersigned|executed
          - attached|here-is|attaching .. signed|countersigned|executed <paper>
        closed_lost:
          - we .. decided|chosen to go|proceed|move-forward|sign with another|a-different|a-competitor
          - we .. decided|chosen not to proceed|move-forward|go-ahead
          - we will not be proceeding|moving-forward|going-ahead
          - awarded ... to another|a-different
          - your bid|proposal|tender was|has-been unsuccessful|not-successful
      unless:
        - once|when|until|before|after|as-soon-as ... signed|executed
        - quote|proposal|redlines from <name>
        - <paper> with <name>|another|a|our-landlord|our-bank|the-other|them|our-current
        - to|must|should|will be .. signed|executed
        - nda|last-year|years-ago|incumbent|current-vendor|existing|their-contract|their-proposal|their-quote
        - will|going-to .. send|have|get

  - key: amount
    label: Amount
    type: currency
    description: What our current offer is worth in its first year.
    owner: crm-updater
    cues:
      words:
        offer: proposal quote quotation offer order-form contract subscription deal price pricing
      phrases:
        - deal|contract|order|subscription .. worth|value|valued|size|at .. <money>|<number>
        - update|change|set|raise|lower the .. amount|price to
        - <number> seats|licenses|licences|users for|at .. <money> & year|annually|total
        - <offer>|total .. comes-to|comes-in-at|come-to|totals|works-out
        - the|our|your price|fee|total is|will-be|would-be .. <money>|<number>
        - total|annual|first-year|year-one|revised|final|agreed|updated .. <offer>|fee|value|investment is|of|at|to|will-be
        - proposal|quote|quotation|order-form ... is|for|at|of .. <money>|<number> & year|annual|annually|total
        - we .. agree|accept|agreed|accepted .. <money>|<number> & <offer>|year|annually
      unless:
        - their|competitor|incumbent|currently|today-we|we-pay|we-spend|we-lose|cost-us|save|saving|budget|cap|ceiling|threshold
        - <money> <number> .. per|a|each user|seat|month|site|head|device|unit|hour|day|quarter
        - <number> <money> per|a|each user|seat|month|site|head|device|unit|hour|day|quarter
        - monthly|per-user|per-seat|list-price|discount-of|setup-fee|onboarding-fee|increase-of
        - over|across <number> year
        - anything|everything over|above|under|below
        - quoted us|me
        - renewal|penalty|fine|liability|lost|loss|revenue|sales|payments|waste|wasted|damage|overtime|stake|risk
        - <name> is price|quote|offer|proposal
        - quote|offer|proposal|price|contract from|with <name>
        - customer|client|lost|last .. deal|contract|order

  - key: close_date
    label: Close date
    type: date
    description: When the buyer expects to sign.
    owner: crm-updater
    cues:
      forward_only: true
      phrases:
        - close|signing|signature date
        - sign|signed|signature|signing|countersign|executed ... by|on|before|for|until|to .. <date>|end-of & contract|agreement|order-form|msa|paperwork|deal|target|aim|plan|expect|intend|ready|will-sign|can-sign
        - sign|signing ... week|day from today|tomorrow|now
        - po|purchase-order ... by|on .. <date>|end-of
        - close this|the-deal by|on
      unless:
        - nda|last-year|expire|renew|renewal|sign-up|sign-in|signed-up|sign-off|signed-off|their-contract|lease|questionnaire|visitor|application|entries|bids
        - we|was|were|they signed
        - would need|have to

  - key: next_step_date
    label: Next step date
    type: date
    description: The soonest agreed date still ahead.
    owner: next-steps
    needs_quote: false
    cues:
      promises: true

  - key: qualification
    label: Qualification
    type: text
    description: Pursue, nurture or disqualify, and why.
    owner: qualifier
    rubric:
      red: Disqualify. There is no need, no fit or no way to pay.
      yellow: Otherwise, as when it is to nurture, or to pursue with a gap that could change the verdict.
      green: Pursue. The need is confirmed, and none of budget, authority and timeline is red.
      stale_after_days: 21
    cues:
      gap: Too little is known to pursue or to disqualify.
      rules:
        - red: [bant_need, bant_budget, bant_authority, bant_timeline]
          value: "Consider disqualifying. Warning signs: {concerns}."
          signal: red
        - found: [bant_need, bant_timeline]
          value: "Pursue: there is a need and a date. Still unknown: {gaps}."
        - found: [bant_need]
          value: "Nurture: there is a need, but no date. Still unknown: {gaps}."

  - key: status_summary
    label: Status summary
    type: text
    description: Where the deal stands, in a sentence.
    owner: next-steps
    cues:
      rules:
        - quiet_days: 14
          value: "The buyer has been silent for {quiet_days} days. Warning signs: {concerns}. Still unknown: {gaps}."
          signal: null
        - value: "In {stage}. Last activity: {latest}. Warning signs: {concerns}. Still unknown: {gaps}."
          signal: null

  - key: next_steps
    label: Next steps
    type: text
    description: What each side has promised.
    owner: next-steps
    cues:
      promises: true

  - key: forecast_category
    label: Forecast category
    type: select
    description: How surely the deal will be won by its close date.
    owner: qualifier
    options: [omitted, pipeline, best_case, commit, closed]
    approval_required_options: [commit, closed]
    needs_quote: false

  - key: loss_reason
    label: Loss reason
    type: select
    description: The main reason why a lost deal was lost.
    owner: crm-updater
    options: [competitor, price, product_gap, no_budget, no_decision, timing, built_in_house, other]

  - key: competitors
    label: Competitors
    type: multi_select
    description: The other vendors that the buyer is weighing, by name.
    owner: qualifier
    allows_unlisted: true

  - key: bant_budget
    label: Budget
    type: text
    description: Where the money would come from, and whether it is enough.
    owner: qualifier
    linked_doc_path: resources/bant.md
    rubric:
      red: Frozen, refused, far below our price, or still unknown after a proposal.
      yellow: Otherwise, as when a source is likely but not approved, or falls a little short.
      green: The buyer has money for this, and it covers our price if we have given one.
      needs_buyer_evidence: true
      stale_after_days: 45
    cues:
      priority: 2
      gap: The buyer has not said where the money would come from.
      move: Ask {who} which budget would pay for this, and whether it is set aside
      move_if_red: Ask {who} when money could next be found, and what it would take
      words:
        funds: budget money funding funds capex opex
      phrases:
        - we|i .. set-aside|earmarked|budgeted|allocated
        - <funds> is|are|has-been|was .. approved|allocated|set-aside|earmarked|available|in-place|secured
        - we|i have .. <funds> for|of
        - our|my <funds> is .. <money>|<number>
        - come|paid|funded .. out-of|from ... <funds>
        - we can|could .. spend|afford|stretch-to .. <money>|<number>
      hints:
        - <funds>
        - <money> & <number>
        - this-year|next-year|fiscal|quarter|line-item
      questions:
        - <funds>|afford|pay-for
      negative:
        - no budget|funding|money
        - <funds>|spending ... frozen|pulled|been-cut|was-cut|reallocated
        - budget|spending freeze
        - can not afford it|this|that|you
        - over|above|beyond|outside our budget
      unless:
        - error budget

  - key: bant_authority
    label: Authority
    type: text
    description: Who can approve the purchase, and whether we have reached them.
    owner: qualifier
    linked_doc_path: resources/bant.md
    rubric:
      red: The approver is opposed, kept from us, or still unknown after a proposal.
      yellow: Otherwise, as when the approver is named but not heard from, or undecided.
      green: We have heard from whoever can approve this amount, and they are in favour or have set terms for a yes.
      needs_buyer_evidence: true
      stale_after_days: 45
    cues:
      priority: 3
      gap: Nobody has said who can approve the purchase.
      move: Ask {who} who approves a purchase like this, and for an introduction
      move_if_red: Find out from {who} who can approve this now
      negated: skip
      words:
        chief: cfo ceo coo cio cto vp president director founder owner boss board
        approve: approve authorize authorise sign-off sign-for green-light
      phrases:
        - final|last|ultimate say|word|call|approval|sign-off|authority
        - decision-maker|budget-holder|budget-owner is
        - it|this|that is .. my|her|his call|decision|budget
        - i|she|he|<name> can .. <approve> this|it|that|up-to
        - <chief> ... <approve>|decide|make-the-decision
        - need|require ... <chief>|<name> .. approval|signature|sign-off
      hints:
        - <chief>
        - <approve>|approval|authority|decide
        - ultimately|alone|myself|herself|himself
      questions:
        - who ... sign|approve|decide|say
      negative:
        - nobody|no-one|not .. know who ... <approve>|sign|decide
        - <chief> ... said-no|turned-it-down|rejected|vetoed|declined|refused

  - key: bant_need
    label: Need
    type: text
    description: The buyer's problem and what it costs them.
    owner: qualifier
    linked_doc_path: resources/bant.md
    rubric:
      red: They can live with it, we cannot solve it, or none is stated after a proposal.
      yellow: Otherwise, as when there is a wish or an annoyance with no consequence.
      green: The buyer has stated a problem, and what it costs them or puts at risk.
      needs_buyer_evidence: true
      stale_after_days: 60
    cues:
      topic: pain
      negated: skip
      phrases:
        - our biggest|main|real problem|pain|challenge|headache is
      negative:
        - this|it is not .. priority|urgent
        - not .. convinced|think we have .. problem
      hints:
        - problem|pain|struggle|drown|nightmare|killing-us|by-hand|manual|we-can-not|we-could-not
        - lose|miss|fail|wrong|late|error|mistake|delay|backlog|outage|waste
        - fined|penalty|complain|complaint|quit|resign|refund|threaten|cost-us|auditor|regulator
        - we .. lost|missed|failed|were-fined|got-fined|had-to|ran-out|keep
        - nobody|no-one .. knew|noticed|saw|could
      against:
        - would|if
      questions:
        - problem|pain|challenge|hurt|struggle|frustrate|broken|wrong|headache
        - why now|change
        - what ... prompt|drive|bring|made|trigger|going-on
        - how|what ... today|currently|at-the-moment
      priority: 4
      gap: The buyer has not described a problem that they must solve.
      move: Ask {who} what goes wrong today, and what it costs to leave it
      move_if_red: Ask {who} what would make this urgent, and qualify out if nothing would

  - key: bant_timeline
    label: Timeline
    type: text
    description: When the buyer needs it, and what sets that date.
    owner: qualifier
    linked_doc_path: resources/bant.md
    rubric:
      red: Put off with no date, slipped twice or more, or still unknown after a proposal.
      yellow: Otherwise, as when the date is only a wish, or has passed with no word.
      green: The buyer has given a date that still stands, and a reason on their side for it.
      needs_buyer_evidence: true
      stale_after_days: 30
    cues:
      priority: 1
      gap: The buyer has not said when they need it, or why then.
      move: Ask {who} when this has to be working, and what happens if it is not
      move_if_red: Agree a date with {who} to look at this again
      negated: skip
      words:
        when: <date> end-of next-month next-quarter year-end spring summer autumn fall
      phrases:
        - live|in-place|up-and-running|rolled-out|implemented|deployed by|before|for|in .. <when>|<number> & need|want|must|has-to|have-to
        - go-live|deadline|cutover|launch is .. <when>
        - contract|license|licence|subscription ... expire|end|renew|run-out .. <when>|<number>
        - decide|decision|sign ... by|before .. <when>
      hints:
        - <when>
        - need|must|has-to|have-to|deadline
        - live|in-place|ready|start|rollout
      questions:
        - when ... need|want|live|start|decide
        - timeline|deadline|timeframe
      negative:
        - no .. deadline|timeline|timeframe|rush|hurry|urgency
        - project|decision|this|it ... on-hold|shelved|postponed|back-burner
        - revisit ... next-year|next-quarter
