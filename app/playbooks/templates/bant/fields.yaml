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
          - we .. decided|chosen to go|proceed|move-forward|sign with another|a-different|a-competitor|someone-else|<outsider>
          - we have gone|signed with another|a-competitor|someone-else|somebody-else|<outsider>
          - we .. decided|chosen not to proceed|move-forward|go-ahead
          - we will not be proceeding|moving-forward|going-ahead
          - awarded ... to another|a-different
          - your bid|proposal|tender was|has-been unsuccessful|not-successful
      unless:
        - once|when|until|before|after|as-soon-as ... signed|executed
        - quote|proposal|redlines from <outsider>
        - with <outsider> .. tier|package|plan|option|edition
        - <paper> with <outsider>|another|a|our-landlord|our-bank|the-other|them|our-current
        - to|must|should|will be .. signed|executed
        - nda|last-year|years-ago|incumbent|current-vendor|existing|their-contract|their-proposal|their-quote|with-their|with-them
        - will|going-to|can|let-me .. send|have|get
        - need|want|would-like|before|once|when ... proposal|quote|pilot|trial|budget

  - key: amount
    label: Amount
    type: currency
    description: What our current offer is worth in its first year.
    owner: crm-updater
    cues:
      negated: skip
      words:
        offer: proposal quote quotation offer order-form contract agreement subscription deal price pricing
        sum: <money> <number>
        yearly: a-year per-year annually annual for-the-year first-year year-one one-year all-in total
      phrases:
        - deal|contract|order|subscription|agreement .. worth|value|valued|size|at .. <sum>
        - update|change|set|raise|lower the .. amount|price to
        - <number> seats|licenses|licences|users for|at .. <money> & <yearly>
        - <offer>|total .. comes-to|comes-in-at|come-to|totals|works-out
        - the|our|your price|fee|total is|will-be|would-be .. <sum>
        - total|annual|first-year|year-one|revised|final|agreed|updated .. <offer>|fee|value|investment is|of|at|to|will-be
        - proposal|quote|quotation|order-form ... is|for|at|of .. <sum> & <yearly>
        - it|that comes-to|comes-out-at|works-out .. <sum> & <yearly>
        - you-are|you-would-be looking at .. <sum> & <yearly>
        - platform|licence|license|package|tier|plan ... is|would-be .. <sum> & <yearly>
        - we|i .. agree|accept|approve|commit .. <sum> & <offer>|<yearly>|sign
        - we|i can|will do|pay|sign-for|sign-at|go-ahead-at|commit-to|go-to <sum>
      unless:
        - their|they|competitor|incumbent|currently|today-we|we-pay|we-spend|we-lose|cost-us|save|saving|budget|cap|ceiling|threshold
        - <sum> .. per|a|each user|seat|month|site|head|device|unit|hour|day|week|quarter|person|location
        - monthly|per-user|per-seat|list-price|discount-of|setup-fee|onboarding-fee|increase-of|extra|add-on|on-top
        - over|across|for <number> year|month
        - anything|everything over|above|under|below
        - typically|usually|tend|roughly|around|about|similar|originally|last-year|plus
        - quoted us|me
        - renewal|penalty|fine|liability|lost|loss|revenue|sales|payments|waste|wasted|damage|overtime|stake|risk
        - <outsider> is price|quote|offer|proposal
        - quote|offer|proposal|price|contract from|with <outsider>
        - customer|client|lost|last|current|existing|old|average .. deal|contract|order

  - key: close_date
    label: Close date
    type: date
    description: When the buyer expects to sign.
    owner: crm-updater
    cues:
      forward_only: true
      buyer_only: true
      phrases:
        - close|signing|signature date
        - sign|signed|signature|signing|countersign|executed ... by|on|before|for|until|to .. .. <date>|end-of & contract|agreement|order-form|msa|paperwork|deal|target|aim|plan|expect|intend|ready|will-sign|can-sign|can-not-sign|and-sign
        - sign|signing ... week|day from today|tomorrow|now
        - po|purchase-order ... by|on .. <date>|end-of & issue|raise|cut|have|send
        - close this|the-deal by|on
      negative:
        - not|no-longer .. give|commit-to|promise .. a|any date
        - purchase|project|decision|signing ... on-hold|shelved|postponed
        - put this|it on hold
      unless:
        - nda|last-year|expire|renew|renewal|sign-up|sign-in|signed-up|sign-off|signed-off|their-contract|lease|questionnaire|visitor|application|entries|bids
        - we|was|were|they signed
        - would need|have to
        - pencilled|penciled|originally|were-going-to|had-planned|was-supposed|discount|valid|usually|typically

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
      rules:
        - red: [bant_need, bant_budget, bant_authority, bant_timeline]
          value: "Warning signs in: {concerns}."
          signal: red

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
      move_if_red: Ask {who} when money could next be found, and what it would take
      words:
        funds: budget money funding funds capex opex
      phrases:
        - we|i .. set-aside|earmarked|budgeted|allocated & <funds>|<money>|thousand|for-this
        - <funds> is|are|has-been|was .. approved|allocated|set-aside|earmarked|available|in-place|secured
        - we|i have .. <funds> for|of
        - our|my <funds> is .. <money>|<number>
        - come|paid|funded .. out-of|from ... <funds>
        - we can|could .. spend|afford|stretch-to .. <money>|<number>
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
      topic: budget-holder
      priority: 3
      move_if_red: Find out from {who} who can approve this now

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
      priority: 4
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
      move_if_red: Agree a date with {who} to look at this again
      negated: skip
      words:
        when: <date> end-of next-month next-quarter year-end spring summer autumn fall
      phrases:
        - live|in-place|up-and-running|rolled-out|implemented|deployed by|before|for|in .. <when>|<number> & need|want|must|has-to|have-to
        - go-live|deadline|cutover|launch is .. <when>
        - contract|license|licence|subscription ... expire|end|renew|run-out .. <when>|<number>
        - decide|decision|sign ... by|before .. <when>
      negative:
        - no .. deadline|timeline|timeframe|rush|hurry|urgency
        - project|decision|this|it ... on-hold|shelved|postponed|back-burner
        - revisit ... next-year|next-quarter
