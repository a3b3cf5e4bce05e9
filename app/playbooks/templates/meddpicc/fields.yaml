overview:
  top_row: [stage, amount, close_date, on_track, next_step_date]
  sections:
    - title: Status
      fields: [status_summary, next_steps, forecast_category, loss_reason]
    - title: Strategy
      fields: [the_play, how_we_win, risks, competitors]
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
    cues:
      forward_only: true
      words:
        paper: contract agreement msa order-form paperwork sow
      options:
        qualification:
          - budget is|has-been .. approved|allocated|set-aside|signed-off|earmarked
          - we have .. set-aside|earmarked|budgeted|approved-budget
        evaluation:
          - pilot|trial|poc|proof-of-concept|evaluation .. started|began|kicked-off|underway|under-way|went-live|is-live|is-running|results
          - started|began|kicked-off|running .. pilot|trial|poc|proof-of-concept
          - week|day .. of the pilot|trial|poc
          - you are|made|have-made .. shortlist|shortlisted|final-two|final-three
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
    description: First-year value of the offer on the table.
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
    description: When the contract is expected to be signed.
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

  - key: on_track
    label: On track
    type: boolean
    description: Whether the deal is likely to be won by its close date.
    owner: strategist
    needs_quote: false
    rubric:
      red: The close date has passed, was withdrawn or cannot be met, or the deal is stalled or being lost.
      yellow: Otherwise, as when it can be met only if nothing slips, or no next step is agreed.
      green: A next step is agreed, and the known steps fit before the close date with time to spare.
      stale_after_days: 14
    cues:
      rules:
        - red: [meddpicc_decision_process, meddpicc_economic_buyer, meddpicc_competition, meddpicc_champion, meddpicc_paper_process]
          value: "false"
          signal: red
          reason: "There are warning signs in: {concerns}."
        - passed: [close_date]
          value: "false"
          signal: red
          reason: The close date has passed.
        - quiet_days: 21
          value: "false"
          signal: red
          reason: The buyer has said nothing for {quiet_days} days.

  - key: next_step_date
    label: Next step date
    type: date
    description: When the soonest agreed step is due.
    owner: next-steps
    needs_quote: false
    cues:
      promises: true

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
    cues:
      promises: true

  - key: forecast_category
    label: Forecast category
    type: select
    description: How surely the deal will be won by its close date.
    owner: strategist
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
    owner: strategist
    allows_unlisted: true
    linked_doc_path: resources/competitors.md

  - key: the_play
    label: The play
    type: text
    description: The one approach that fits this deal now, and why.
    owner: strategist
    linked_doc_path: resources/the-play.md
    rubric:
      red: The buyer has refused or ignored the play's move, or the play is to qualify out.
      yellow: Otherwise, as when the move has yet to be put to them.
      green: The buyer has agreed to the play's move, or is making it.
      stale_after_days: 30

  - key: how_we_win
    label: How we win
    type: text
    description: Why this buyer would choose us over their best alternative.
    owner: strategist
    rubric:
      red: The buyer sees nothing that sets us apart, or values most what we lack.
      yellow: Otherwise, as when we have an edge that fits their need, and only we have said so.
      green: A buyer with a say has named something of ours as a reason to choose us.
      stale_after_days: 45
    cues:
      buyer_only: true
      negated: skip
      phrases:
        - you|yours are|were|is|was the only ... can|could|did|pass|meet|offer|support|handle
        - only you|yours can|could|did|pass|meet|met|offer|support|handle
        - you|yours are|were|is|was .. front-runner|frontrunner|favorite|favourite|preferred|first-choice|strongest|top-choice
        - what .. sold|impressed|won .. us|me|them|team|everyone & you|your|yours
        - your ... stood-out|sets-you-apart|won-over|won-us-over
        - your ... better|faster|easier|simpler than theirs|the-others|<outsider>
        - nobody-else|no-one-else|none-of-the-others|neither-of-the-others .. offer|show|match|handle|support & you|your|yours
      negative:
        - you are .. second|runner-up|no-longer-ahead|out-of-the-running & finalist|vendor|supplier|currently|place
      unless:
        - if|unless

  - key: risks
    label: Risks
    type: text
    description: What is most likely to lose or delay the deal.
    owner: strategist
    rubric:
      red: Something that was said or has happened could lose the deal, and no counter is under way.
      yellow: Otherwise, as when such a threat is being countered, or would only delay or shrink the deal.
      green: Nothing said or done threatens the deal, its size or its date. Only the usual unknowns of its stage remain.
      stale_after_days: 21
    cues:
      buyer_only: true
      negated: skip
      words:
        stake: >-
          price cost budget contract rollout implementation migration adoption integration security timeline
          disruption training resource vendor supplier liability compliance approval board support go-live
      phrases:
        - my|our|main|biggest|only|one|real .. concern|worry|hesitation|reservation|fear is & <stake>
        - i|we|she|he|they am|are|is .. worried|concerned|nervous|uneasy|skeptical|sceptical & <stake>
      negative:
        - budget|spending|spend|purchasing .. freeze|frozen
        - we|company .. being-acquired|restructuring|announced-layoffs
        - price|pricing|quote is|was .. too-high|too-expensive|over-budget|too-steep
        - we .. decided|chosen to go|sign|proceed|move-forward with <outsider>|another|a-different|a-competitor|someone-else
      unless:
        - as far as ... concerned
        - with <outsider> .. tier|package|plan|option|edition
        - if|unless ... freeze|frozen|decided|chosen
      rules:
        - red: [meddpicc_economic_buyer, meddpicc_champion, meddpicc_competition, meddpicc_decision_process, meddpicc_paper_process, meddpicc_decision_criteria, meddpicc_identify_pain, meddpicc_metrics]
          value: "Warning signs in: {concerns}."
          signal: red
        - quiet_days: 21
          value: The buyer has said nothing for three weeks or more.
          signal: red

  - key: meddpicc_metrics
    label: Metrics
    type: text
    description: The measurable result that the buyer expects.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: The buyer disputes the value, their figures do not cover our price, or they have given none when overdue.
      yellow: Otherwise, as when the figure is only ours, or the benefit has none.
      green: The buyer has put their own figure on the problem or on the result that they want.
      needs_buyer_evidence: true
      stale_after_days: 90
    cues:
      topic: metrics
      priority: 5
      move_if_red: Rebuild the value case with {who}, from their own figures

  - key: meddpicc_economic_buyer
    label: Economic buyer
    type: text
    description: Who can release the money, and where they stand.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: Opposed, gone or kept from us, funds are frozen or refused, or still unknown when overdue.
      yellow: Otherwise, as when they are named but not met, undecided, or of unconfirmed authority.
      green: We have heard directly from whoever can release this amount, and they are in favour or have set terms for a yes.
      needs_buyer_evidence: true
      stale_after_days: 45
    cues:
      topic: budget-holder
      priority: 8
      move_if_red: Find out from {who} who can release the money now, and what it would take

  - key: meddpicc_decision_criteria
    label: Decision criteria
    type: text
    description: What the buyer will judge the options by.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: We miss a must-have, the criteria favour a rival, or none is known when overdue.
      yellow: Otherwise, as when only wishes are known, or our fit on a must-have is in doubt or under test.
      green: The buyer has named their must-haves, and accepts or has been shown that we meet them.
      needs_buyer_evidence: true
      stale_after_days: 60
    cues:
      topic: criteria
      priority: 3
      move_if_red: Ask {who} whether the requirement that we miss can be met another way

  - key: meddpicc_decision_process
    label: Decision process
    type: text
    description: The steps, people and dates that lead to a choice.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: Paused, slipped twice or more, going on without us, or still unknown when overdue.
      yellow: Otherwise, as when who or when is missing, or the date has passed with no word.
      green: The buyer has said who decides and by when, and that date still stands; or they have chosen us.
      needs_buyer_evidence: true
      stale_after_days: 30
    cues:
      topic: decision-process
      priority: 4
      move_if_red: Ask {who} what has to change for the decision to go ahead, and agree a date to review it

  - key: meddpicc_paper_process
    label: Paper process
    type: text
    description: The reviews, contracts and approvals between a yes and a signature.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: Blocked, too long for the close date, or still unknown when overdue.
      yellow: Otherwise, as when a step is named without its lead time, or a term is in dispute.
      green: The buyer has given the steps to signature and their timing, or said that there are none, and no term is in dispute.
      needs_buyer_evidence: true
      stale_after_days: 30
    cues:
      topic: paperwork
      priority: 2
      move_if_red: Agree with {who} what would unblock the paperwork, and by when
      move_if_found: Put a date on each step to signature with {who}, and start the longest now

  - key: meddpicc_identify_pain
    label: Identify pain
    type: text
    description: The problem that makes the buyer act, and the cost of waiting.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: The buyer says that they can live with it, or has stated none when overdue.
      yellow: Otherwise, as when there is a wish or an annoyance with no consequence.
      green: The buyer has stated a problem, and what it costs them or puts at risk.
      needs_buyer_evidence: true
      stale_after_days: 90
    cues:
      topic: pain
      priority: 7
      move_if_red: Ask {who} what would make this urgent, and qualify out if nothing would

  - key: meddpicc_champion
    label: Champion
    type: text
    description: Who has influence and sells for us inside the account.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: Ours has left, gone quiet or been overruled and nobody has taken over, or there is no supporter when overdue.
      yellow: Otherwise, as when a supporter has not yet acted, or has little influence.
      green: Someone with influence has acted for us, such as by arguing our case or bringing in a decider.
      needs_buyer_evidence: true
      stale_after_days: 45
    cues:
      topic: champion
      priority: 6
      move_if_red: Ask {who} who else owns the problem and could sponsor this, and meet them

  - key: meddpicc_competition
    label: Competition
    type: text
    description: The buyer's alternatives, doing nothing included, and where we stand.
    owner: strategist
    linked_doc_path: resources/meddpicc.md
    rubric:
      red: A rival, a build or doing nothing is ahead, or the alternatives are still unknown when overdue.
      yellow: Otherwise, as when alternatives are known and the race is level or our place is unclear.
      green: The buyer says that we lead or are chosen, or that they mean to buy and are looking at nobody else.
      needs_buyer_evidence: true
      stale_after_days: 45
    cues:
      topic: competition
      priority: 1
      move_if_red: Ask {who} where the alternative is ahead, and whether the choice is still open
