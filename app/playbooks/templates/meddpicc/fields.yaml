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
    description: First-year value of the offer on the table.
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
    description: When the contract is expected to be signed.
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
      gap: Too little is known to say whether the close date will hold.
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
        - found: [close_date, meddpicc_economic_buyer, meddpicc_decision_process, meddpicc_champion]
          value: "true"
          reason: A close date, a decision process, an economic buyer and a champion are known, and no warning sign was found.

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
    cues:
      gap: Too little is known to choose a play.
      rules:
        - red: [meddpicc_competition]
          value: "Change the comparison: learn why the alternative is ahead, and move the decision to what only we do."
          reason: An alternative is ahead.
        - red: [meddpicc_champion]
          value: "Rebuild support: find a second sponsor who owns the problem before asking for anything else."
          reason: Support inside the account is in doubt.
        - red: [meddpicc_decision_process, meddpicc_identify_pain]
          value: "Requalify: put a cost on waiting, and get a dated step from someone with authority or step back."
          reason: "There are warning signs in: {concerns}."
        - red: [meddpicc_economic_buyer]
          value: "Get to power: find who can release the money, and put the problem to them before doing more work."
          reason: The money, or who controls it, is in doubt.
        - red: [meddpicc_paper_process, meddpicc_decision_criteria, meddpicc_metrics]
          value: "Clear the blocker: get its owner on a call, and agree what would settle it and by when."
          reason: "There are warning signs in: {concerns}."
        - found: [meddpicc_identify_pain]
          missing: [meddpicc_economic_buyer]
          value: "Get to power: use the problem that they have described to earn a meeting with whoever owns the budget."
          reason: There is a stated problem, and nobody is known to control the money.
        - found: [meddpicc_economic_buyer, meddpicc_paper_process, meddpicc_champion]
          value: "Close on a shared plan: work back from the signing date, with an owner and a day for each approval."
          reason: The economic buyer, a champion and the paper process are known.
        - found: [meddpicc_identify_pain]
          missing: [meddpicc_metrics]
          value: "Build the business case: turn the problem into the buyer's own numbers."
          reason: There is a stated problem, and no figure for it.
        - found: [meddpicc_metrics]
          value: "Prove the value: tie a short, dated evaluation to the buyer's own numbers."
          reason: The buyer has put a figure on the result.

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
      gap: The buyer has not said what sets us apart.
      phrases:
        - you|yours are|were|is|was the only ... can|could|do|did|pass|meet|offer|support|handle
        - only you|yours can|could|did|pass|meet|met|offer|support|handle
        - you|yours are|were|is|was .. ahead|front-runner|frontrunner|favorite|favourite|preferred|first-choice|strongest|top-choice
        - what ... liked|loved|sold|impressed|stood-out|won
        - team|we|everyone|they|i .. liked|loved|prefer|impressed ... your|yours
        - your ... stood-out|better-than|faster-than|easier-than|beat|sets-you-apart|won-over
        - nobody-else|no-one-else|none-of-the-others|neither-of-the-others .. offer|show|do|match|handle|support
      rules:
        - red: [meddpicc_competition, meddpicc_decision_criteria]
          value: As things stand, we don't. The decision has to move to something that they value and only we do.
          signal: red
          reason: "There are warning signs in: {concerns}."
        - found: [meddpicc_decision_criteria]
          value: Meet their stated criteria better than the alternatives do, and prove it on their own data.
          reason: The buyer has given criteria. Nothing was found to say that we lead on them.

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
      gap: No risk has been voiced, which is not the same as there being none.
      phrases:
        - my|our|main|biggest|only|one|real .. concern|worry|hesitation|reservation|fear is
        - i|we|she|he|they am|are|is .. worried|concerned|nervous|uneasy|skeptical|sceptical
      negative:
        - budget|spending|spend|hiring|purchasing .. freeze|frozen
        - layoffs|restructuring|being-acquired|reorg|reorganization|reorganisation
        - price|pricing|quote|number is|was .. too-high|too-expensive|over-budget|too-steep
      unless:
        - as far as ... concerned
      rules:
        - red: [meddpicc_economic_buyer, meddpicc_champion, meddpicc_competition, meddpicc_decision_process, meddpicc_paper_process, meddpicc_decision_criteria, meddpicc_identify_pain, meddpicc_metrics]
          value: "Warning signs in: {concerns}. Still unknown: {gaps}."
          signal: red
        - quiet_days: 21
          value: "The buyer has gone quiet. Still unknown: {gaps}."
          signal: red
        - found: [meddpicc_identify_pain]
          value: "The risk lies in what is still unknown: {gaps}."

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
      negative:
        - not .. believe|trust|accept your|those|these .. savings|numbers|figures|estimate
        - no .. baseline|payback|saving
      hints:
        - <number> .. percent|hour|minute|day|point|a-year|a-month
        - cut|reduce|halve|save|recover|raise|improve|target|goal|want|worth|payback ... <number>
        - from .. <number> ... to .. <number>
      against:
        - price|pricing|discount|quote|per-user|per-seat
      questions:
        - measure|quantify|metric|kpi|baseline|target|success|worth|cost|add-up-to
        - how much|many|long|often
        - put .. number|figure
      priority: 5
      gap: The buyer has put no figure on the result that they expect.
      move: Ask {who} for today's baseline and the target that would justify the purchase
      move_if_red: Rebuild the value case with {who}, from their own figures
      move_if_found: Confirm the baseline and the target with {who} in writing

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
      negated: skip
      phrases:
        - i have approved the budget|funding|spend
      negative:
        - budget|spending|funding .. frozen|freeze|been-pulled|been-cut|withdrawn
        - there-is|we-have|i-have no budget|funding
      hints:
        - approve|approval|authority|authorise|authorize|sign|budget|money|spend|fund|final-say & i|she|he|my|her|his|who|<name>|ceo|cfo|board
        - final say|word|approval
        - my|her|his .. budget|money|call|decision
        - approve|approved|own|hold|control|release .. budget|funds|funding|spend|spending|money
      questions:
        - who ... sign|approve|budget|own|pay|fund|say|money|decide
        - whose budget|money|call|decision
        - you ... sign|signing|approve|decision-maker
        - budget
      priority: 8
      gap: Nobody has said who can release the money.
      move: Ask {who} who signs off the budget, and for an introduction
      move_if_red: Find out from {who} who can release the money now, and what it would take
      move_if_found: Agree with {who} what must be true for the money to be released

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
      hints:
        - must|has-to|requirement|criteria|mandatory|essential|non-negotiable|deal-breaker|score|judge|matter|come-down-to
        - it|whatever|anything .. must|has-to|need-to
        - integrate|support|work-with|hosted|certified|easy|accuracy|offline & we|our|it
      red_if:
        - you|yours|your-product|your-system .. not|fail|lack
      questions:
        - criteria|requirement|must-have|judge|evaluate|score
        - how .. you choose|pick|compare
        - what ... matter|important|looking-for|need-to-see|has-to
      priority: 3
      gap: The buyer has not said what they will judge the options by.
      move: Ask {who} for the must-haves, in order of weight
      move_if_red: Ask {who} whether the requirement that we miss can be met another way
      move_if_found: Agree with {who} how each must-have will be proved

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
      negative:
        - decision|evaluation|vote|selection|tender|the-project|this-project ... on-hold|shelved|postponed|paused|suspended|deferred
        - put this|it|everything on hold|ice
      hints:
        - decide|decision|vote|choose|select|selection|pick|committee|panel|go-to-the-board
        - decide|decision|vote|select|choose|meet ... <date>|week|month|quarter
        - then|after-that|after-which|followed-by & decide|decision|vote|select|choose|approve
      questions:
        - how ... decide|decision|choose|buy
        - process|steps|timeline
        - what happen next|after|from-here|between
      priority: 4
      gap: The steps and dates that lead to a choice are not known.
      move: Map the steps, people and dates to a decision with {who}
      move_if_red: Ask {who} what has to change for the decision to go ahead, and agree a date to review it
      move_if_found: Send {who} a dated plan of the remaining steps to confirm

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
      hints:
        - legal|procurement|purchasing|counsel|lawyer|solicitor|purchase-order|po|msa|dpa|redline|security-review
        - contract|agreement|terms|questionnaire|onboarding & review|sign|signature|week|day
      questions:
        - legal|procurement|purchasing|paperwork|contracting|signature|contract
      priority: 2
      gap: The reviews and approvals between a yes and a signature are not known.
      move: Ask {who} what legal, security and procurement need, and how long each takes
      move_if_red: Agree with {who} what would unblock the paperwork, and by when
      move_if_found: Confirm the signer and each review's lead time with {who}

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
      priority: 7
      gap: The buyer has not described a problem that they must solve.
      move: Ask {who} what goes wrong today, and what it costs to leave it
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
      negative:
        - i .. leaving|leave the-company|the-business|the-firm|my-role
        - has left the company|business|firm
      unless:
        - not push|champion|advocate ... while|until|unless
      hints:
        - push|champion|advocate|fight|lobby|sponsor|recommend|convince|persuade|internally|business-case|my-name
        - i ... convince|persuade|won-over|talked-round|brought-round
        - i ... push|champion|advocate|fight|lobby|sell|pitch|recommend|convince|persuade|made-the-case & for-this|for-you|for-it|internally|boss|board|director|leadership|ceo|cfo
      questions:
        - would|could|can|will you ... champion|sponsor|introduce|push|back|support|case|recommend
      priority: 6
      gap: Nobody on the buyer's side has been seen to sell for us.
      move: Test {who} as a champion by asking them to take our case to a decision maker
      move_if_red: Find a second sponsor who owns the problem, and ask for a meeting this week
      move_if_found: Give {who} a one-page case to use when we are not in the room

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
      negated: skip
      phrases:
        - we .. also evaluating|considering|trialling|talking-to|looking-at <name>
        - chose|chosen|picked|selected you|<name> over
      negative:
        - lean|leaning toward|towards <name>|them|the-other|the-incumbent
        - you are .. second|runner-up|trailing
      hints:
        - vendor|supplier|provider|bidder|incumbent|in-house|ourselves|do-nothing|as-we-are|as-well|we-are-also|than-you|than-yours
        - you .. the only|one-of
        - other|another|two|three .. vendor|supplier|provider|bidder|finalist|quote
        - prefer|chosen|quote-from|demo-from|looked-at|talking-to|you-and .. <name>
      unless:
        - our competitor|competition
      questions:
        - who|anyone|anybody|what else & look|talk|consider|evaluate|running|mix|speak
        - other .. vendor|supplier|provider|option|tool|solution
        - competitor|competition|alternative|up-against|compare
      priority: 1
      gap: The buyer has not said what else they are considering.
      move: Ask {who} what else is being considered, including building it or doing nothing
      move_if_red: Ask {who} where the alternative is ahead, and whether the choice is still open
      move_if_found: Ask {who} how we compare with the alternatives so far
