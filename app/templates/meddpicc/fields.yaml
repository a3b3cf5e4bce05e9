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
      red: The date has passed or cannot be met, or the deal is stalled or being lost.
      yellow: The date is possible, but a step is undated or there is no slack.
      green: The buyer is keeping to dated steps that fit before the close date.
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
      red: Nothing that they value sets us apart.
      yellow: We have an edge, unproven or not yet valued by those who decide.
      green: Those who decide have named our edge as a reason to buy.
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
      red: Something could lose the deal, and no counter is under way.
      yellow: Something could delay or shrink it, or a grave risk is being countered.
      green: Only minor risks remain, each with an owner.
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
      red: The buyer disputes the value, or their own numbers are overdue.
      yellow: A baseline or a target but not both, or only our estimate.
      green: The buyer has stated a baseline and a target that justify the price.
      needs_buyer_evidence: true
      stale_after_days: 90
    cues:
      priority: 5
      gap: The buyer has put no figure on the result that they expect.
      move: Ask {who} for today's baseline and the target that would justify the purchase
      move_if_red: Rebuild the value case with {who}, from their own figures
      move_if_found: Confirm the baseline and the target with {who} in writing
      negated: skip
      words:
        change: cut reduce reduction lower halve shrink drop save saving increase raise improve improvement lift
          boost double shave recover free-up trim eliminate gain uplift claw-back win-back knock avoid
        unit: percent hour minute day week point second month fte head man-hour <money> million thousand
        aim: target goal objective kpi okr aim want need promised committed mandate bonus measured-on judged-on
          success has-to must expect
        measure: rate average baseline churn downtime overtime turnover backlog margin conversion utilization
          utilisation yield scrap shrink shrinkage throughput retention attrition accuracy dso nps cycle-time
          lead-time handling-time response-time no-show denial productivity revenue error defect uptime occupancy
        case: roi payback saving business-case numbers figures math maths estimate baseline benefit
      phrases:
        - <change> ... <number> .. <unit>
        - <change> ... <money> <number>
        - <number> .. percent|hour|minute|day|point .. less|fewer|faster|lower|more|reduction|improvement|saved|back|off
        - from .. <number> ... to|under .. <number>|one|zero & <change>|<aim>|<measure>|<case>|get|bring|down
        - <aim> ... <number> & <measure>
        - target|goal|objective|kpi|okr|aim ... <number> & <unit>|under|below|from
        - <aim>|get|bring ... down-to|under|below|above|at-most|no-more-than|less-than .. <number>|one|an & <unit>
        - <aim>|get|bring it|that|this|them .. at|to|under|below .. <number>|one|zero & <number> .. <unit>
        - cost-us|costing-us|we-lose|losing|waste|write-off|wrote-off|burn|leak|bleed|overpay|overspend ... <number> & <unit>
        - spend|spent|take|takes-us .. <number> .. hour|day|week .. a|per|each|every week|month|day|quarter
        - cost|costs .. us .. <number>|<money>
        - committed|promised|tasked|told|need|want ... bring|get|take .. down|to|under|below ... <number> & <unit>|<measure>
        - number|figure|measure|metric ... held-to|measured-on|judged-on|accountable-for|care-about|watch & <number>
        - a|one|each|every day|hour|week|minute|point of ... ... <number> & <money>
        - win|success|happy|justify ... if ... under|below|down|to|above .. <number>
        - worth ... <number> & year|month|annually|to-us
        - every|each .. point|percent|hour|day|minute ... is|cost|worth|mean ... <number>
        - payback|roi|pay-for-itself|pay-back|break-even|return-on ... <number>
        - <number> .. payback|roi|x-return
        - in-half|by-half|by-a-third|by-a-quarter|halve & <aim>|<measure>|time|cost|cut
      hints:
        - <number> .. percent|hour|minute|day|point|fte|times
        - <number> & <money>|million|thousand
        - <number> ... a|per|each|every year|month|week|quarter|day|shift|annum
        - <measure> & <number>
        - today|currently|right-now|last-year|last-quarter|at-the-moment|we-are-at|we-spend|we-take|takes-us & <number>
        - <aim>|<change>|<case> & <number>
        - from .. <number> ... to .. <number>
      questions:
        - measure|quantify|metric|kpi|baseline|target|success|worth|cost|add-up-to
        - how much|many|long|often
        - put .. number|figure
      negative:
        - never|not|nobody|no-one .. measured|quantified|baselined & it|that|this|cost|time|impact|anything & never|nobody|no-one|we
        - we .. not|no .. have|got .. baseline|numbers|figures
        - not .. buy|believe|trust|accept your|those|that|these .. <case>|number|figure|percent
        - not|refuse-to .. put|attach .. number|figure on|to
        - <case> ... not .. add-up|stack-up|hold|work|credible|realistic|there|survive|materialize|materialise
        - <case> ... fell-apart|collapsed|overstated|inflated|evaporated|was-wrong|were-wrong|thrown-out|withdrawn
        - no .. measurable|quantifiable|baseline|payback|saving
        - never pay back|for-itself
        - <case> ... nowhere-near|too-small|far-short|not-cover|not-justify|less-than-the-cost
      against:
        - discount|price|pricing|repricing|negotiate|quote|quoted|liability|payment-terms|license|licence|seat|approval|sign-off|budget
        - meeting|the-call|demo|review|legal|procurement|trial|notice
        - agenda|session|slot|presentation|grew|grown|headcount-is
      examples:
        - We want to bring average handling time down from nine minutes to six by June.
        - Every point of churn costs us about 400,000 dollars a year.
        - Success would be closing the books in four days instead of eleven.
        - If we saved each engineer three hours a week, it would pay for itself in a quarter.
        - My target this year is 95 percent on-time delivery, and we are at 82.
        - We spend roughly 60,000 a month on overtime and I need to halve that.
        - Finance checked the figures, and the saving comes to a quarter of a million a year.
        - I think it might be ten percent or so, but we have never measured it.
        - Our error rate is four percent today and it has to be under one.
        - I am measured on getting conversion from 2 to 3 percent.
      red_examples:
        - I don't believe your savings estimate, the numbers don't add up for us.
        - We redid the business case and there is no payback.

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
    cues:
      priority: 8
      gap: Nobody has said who can release the money.
      move: Ask {who} who signs off the budget, and for an introduction
      move_if_red: Find out from {who} who can release the money now, and what it would take
      move_if_found: Agree with {who} what must be true for the money to be released
      negated: skip
      words:
        chief: cfo ceo coo cio cto cro cmo ciso chro vp svp evp president chief director founder owner chairman
          chair managing-partner general-manager gm md head-of controller treasurer boss superintendent provost
          dean bursar principal head-office headquarters parent-company
        funds: budget money spend spending fund funding purse check cheque checkbook chequebook p-l capex opex
          investment expenditure wallet contingency cost-center cost-centre budget-line
        approve: approve authorize authorise sign-off sign-for green-light greenlight okay release sanction
          say-yes bless
        refuse: said-no turned-it-down turned-down rejected vetoed declined refused is-against not-convinced
          not-fund not-pay not-meet not-release not-see killed opposed unconvinced withdrew withdrawn
      phrases:
        - economic-buyer|budget-holder|budget-owner|decision-maker
        - <funds> is .. owned|held|controlled|approved|managed by
        - <approve>|sign the|this purchase|deal|spend|investment & <name>|<chief>|i|she|he
        - hold|holds|control .. purse|purse-strings|pen|checkbook|chequebook
        - spending|signing|signature|approval|budget|delegated|sign-off authority|limit
        - final|last|ultimate say|word|call|approval|sign-off|approver|decision-maker|yes|authority
        - own|owns|hold|controls|i-control|<approve> .. <funds>
        - out-of|from|on|against my|her|his .. <funds>
        - come|paid|funded .. out-of|from ... budget|fund|cost-center|cost-centre
        - it|this|that is .. my|her|his <funds>|call|decision|signature|company
        - it|this|that is <name> .. is <funds>|call|decision
        - <funds>|decision|authority|purchase|expense ... sit|rest|belong|lie with|to
        - <funds>|decision|call is .. mine|hers|his
        - mine|hers|his to spend|allocate|approve|decide|give|sign|release
        - i have|am .. <approve>|set-aside|allocated|earmarked|found|funding|paying-for .. <funds>|sum
        - <chief>|<name> ... make the .. call|decision & money|budget|final|alone|spend
        - <funds> is <name> .. is
        - sign|write|cut the|that check|cheque
        - i|she|he|who|<name> can|alone|will .. <approve>|sign & <money>|<funds>|amount|myself|up-to|own|alone|size|without
        - i|she|he .. <approve>|fund|pay-for this|it|the-purchase|the-project & <funds>|decided|myself|<chief>
        - <chief> ... <approve>|sign|fund this|it|anything|everything|every|all|any|purchases|on
        - <chief> ... has-to|must|need-to|would|will .. <approve>|sign|decide
        - anything|everything|spend|purchase|amount ... over|above|this-size ... <chief>|<name>|board & go|need|sign|<approve>
        - need|require|without ... <chief>|<name> .. approval|signature|sign-off|blessing|yes|nod|okay|say-so
        - one|person who .. sign|pay|decide|<approve>
        - not need .. anyone|anybody|permission|approval & permission|approval|sign|<funds>
        - nothing .. get .. bought|spent|signed|approved|funded without|unless
        - <chief> .. can|alone .. <approve>|sign
        - approved|authorized|authorised|signed-off|funded|signed by .. <chief>|<name> & has-to|have-to|must|need|would|budget|purchase
        - <approve>|sign ... all|any|every|software|technology|major .. purchase|spend|spending|investment|deal|contract
        - have|has .. sign-off|authority|approval ... up-to|to-sign|to-approve|to-spend|to-buy|for-this|on-this
        - <chief> .. make the .. decision|call
        - <chief> ... on-board|bought-in|given-the-go-ahead|gave-the-go-ahead|gave-the-green-light & budget|moving-forward|purchase|spend|go-ahead|green-light
        - decide|determine ... whether|if ... spend|buy|pay|fund|invest
        - above|over|beyond .. <number>|<money> ... ... go|need|require .. <chief>|<name>|finance|board
        - <funds> ... come from <name>|<chief>|my|her|his
        - i can not <approve>|sign & <chief>|<name>
        - i .. not have .. authority & <chief>|<name>
        - buck stop
      hints:
        - <chief>
        - <funds>|pay-for
        - <approve>|approval|authority|signature|veto|overrule|permission|to-sign|who-signs
        - ultimately|in-the-end|nobody-else|no-one-else|alone|himself|herself|myself|personally|only-one|only-person
      questions:
        - who ... sign|approve|budget|own|pay|fund|say|money|decide
        - whose <funds>|call|decision
        - you ... sign|signing|approve|decision-maker
        - budget
      negative:
        - <funds>|purchases ... frozen|pulled|withdrawn|been-cut|was-cut|got-cut|reallocated|denied|is-gone|diverted
        - <funds> freeze
        - freeze|froze|pulled|cut|stopped .. all|the|new|our .. <funds>|purchases
        - there is .. no budget|funding|money
        - we|i .. have no|not .. budget|funding
        - nobody|no-one ... own|has|hold|<approve>|fund|pay-for ... <funds>
        - <chief> ... <refuse>
        - <refuse> & <approve>|own|hold|control .. <funds>
        - nobody|no-one|not .. know who ... <approve>|sign
        - she|he|<name> will not fund|pay-for|release|approve & this|it|<funds>|project
      red_if:
        - <refuse>|has-left|resigned|no-longer|taken-away|took-away|lost-my|no-idea-who|nobody-knows|not-know-who
        - will|am|is not .. spend|put|pay|fund|commit|release|approve|going-to
      against:
        - card|letter|expenses|timesheet|holiday|vacation|nda|invoice|button|workflow|screen|error-budget
        - legal|procurement|contract|redline
      examples:
        - Our CFO has the final say on anything of this size.
        - It comes out of my budget and I can approve it myself.
        - The money is Karen's, she is the one who has to say yes.
        - Nothing gets bought here unless the owner signs it off.
        - I have approved the funding, go ahead.
        - The managing director holds the budget and has not seen this yet.
        - I am not sure whose budget it would come from, probably operations.
        - Only the vice president can release funds above fifty thousand.
      red_examples:
        - He controls the spend and he has refused to pay for it.
        - All new spending has been frozen by the chief executive.
        - The person who was going to fund this has left, and her replacement won't commit the money.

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
    cues:
      priority: 3
      gap: The buyer has not said what they will judge the options by.
      move: Ask {who} for the must-haves, in order of weight
      move_if_red: Ask {who} whether the requirement that we miss can be met another way
      move_if_found: Agree with {who} how each must-have will be proved
      negated: skip
      words:
        ability: integrate integration support work-with work-offline run-on connect comply compliant sso api
          residency certified certification sync offline audit-trail plug-into talk-to single-sign-on on-prem
          on-premises hosted encrypt encryption accredited validated native multilingual
        quality: ease-of-use easy simple usability uptime security soc iso hipaa gdpr accuracy reliability speed
          price cost references scalability adoption implementation total-cost track-record coverage quality
        thing: solution system tool platform vendor product supplier software provider partner winner bidder
        pick: pick choose buy select go-with take bring-in put-in end-up-with
        must: must has-to have-to need-to got-to
      phrases:
        - must-have|hard-requirement|scorecard|scoring-matrix|scoring-sheet|evaluation-matrix|pass-fail|pass-or-fail
        - non-negotiable|deal-breaker|dealbreaker|showstopper|show-stopper|non-starter & <ability>|<quality>|<number>|for-us
        - our|my|decision|evaluation|selection|buying|award|following|scoring|<number> .. criteria|criterion
        - criteria|criterion & <quality>|<ability>|vendor|supplier|you
        - it|is <must> ... ... and .. <must> & it <must>
        - <must> be able to & it|<thing>|whatever|anything|we
        - how|what i|we will .. choose|judge|decide-on|pick|score|be-looking-for
        - score|judge|evaluate|compare|weigh|rank|assess|grade|mark .. everyone|everybody|each|offers|bids|vendors|suppliers|you|them .. on|against
        - one|<thing> that|which|who ... win|get-the-business|get-the-job|get-our-business
        - specification|spec|rfp|tender ... require|call-for|demand|ask-for|mandate
        - we|i would|will .. care about
        - it|<thing> .. <must> .. <ability>
        - whatever|whoever|whichever|anything ... <pick>|win ... <must>|will-need
        - any|new|winning|chosen <thing> .. <must>|will-need
        - we|i .. score|judge|evaluate|compare|weigh|rank|assess|grade|mark|choose|decide ... on|against & <quality>|<ability>|things
        - matter|care-about|count|important .. most
        - what|all|thing .. i|we .. care-about|looking-for|need-to-see is|are
        - what .. matter|count|decide-it .. is|are
        - most-important|main|key|deciding|number-one|top thing|factor|requirement & <quality>|<ability>|is
        - our requirements are|include
        - we .. need|require|insist-on .. <ability>
        - <ability>|<quality> ... mandatory|essential|a-must|a-requirement|not-optional|top-of-the-list
        - <ability>|<quality> ... is|are .. required|critical|key|top-priority|a-priority|very-important|really-important
        - looking-for|want|need a|an .. <thing> that|which|with
        - if it|you .. not ... ... not-interested|no-good|no-point|dead|a-no|are-done|off-the-list
        - anything|any-tool|any-system|any-vendor that|which|without ... ... out|dead|a-no|non-starter|rejected|not-fly
        - things|factors|what .. will decide|settle|swing|clinch it
        - our bar|test|yardstick|benchmark is
        - is a|our .. condition|precondition|prerequisite|gating & purchase|buy|for-us|award|any|<ability>|<quality>
        - we <pick> .. be the one|whoever|whichever
        - <quality> ... first|second|third|last|top|bottom on|of .. list|priorities
        - it <must> & we need|want it
        - based on & decision|choice|selection|choose|decide|evaluation & <quality>|<ability>
        - come-down-to|boil-down-to|hinge-on|be-decided-on|stand-or-fall & <ability>|<quality>|whether|things
        - weighted|weighting & percent|<quality>|<ability>
        - if it|you .. not ... ... out|no-deal|not-buy|not-consider|disqualified|no-use|useless|walk-away|forget-it
        - will|can only|not .. buy|consider|accept|shortlist .. <thing>|anything|something that|which|unless|without|with
      hints:
        - it-must|it-has-to|it-needs-to|it-is-got-to|must-be|has-to-be|require|requirement|mandatory|essential|insist
        - <ability>
        - <quality>
        - we .. <pick>
        - two|three|four|five things|tests|conditions|boxes
        - looking-for|matter|priority|care-about|above-all|in-that-order|secondary|comes-second|nice-to-have|wish-list
      questions:
        - criteria|requirement|must-have|judge|evaluate|score
        - how .. you choose|pick|compare
        - what ... matter|important|looking-for|need-to-see|has-to
      negative:
        - you|your|yours ... not|lack ... deal-breaker|dealbreaker|requirement|must-have|showstopper|rules-you-out|mandatory
        - you|yours|your-product .. fail|fall-short|scored-lowest|scored-poorly|scored-zero|are-disqualified
        - we .. require|must-have & you|yours .. not do|have|support|offer
        - not meet|satisfy|pass .. requirement|criteria|criterion|must-have
        - not|never .. defined|agreed|written|decided|settled|worked-out ... criteria|requirements
        - no .. criteria|requirements & we|there
        - rule|count|knock .. out & you|yours|your & require|requirement|must|need|spec|specification|criteria
      red_if:
        - you|yours|your-product|your-system .. not|lack
        - rules-you-out|rules-it-out|can-not-agree
      against:
        - need time|to-finish|to-review|to-check
        - legal|procurement|questionnaire|inclusion|search|filter|eligibility
      examples:
        - Whatever we choose must integrate with our ERP and support single sign-on.
        - We will score vendors on ease of use, security and total cost.
        - The most important thing for us is that it works offline.
        - Data has to stay in the EU, that is non-negotiable.
        - We have three requirements, and price is the least of them.
        - If it can't handle multiple currencies we can't buy it.
        - We haven't really worked out what we need from a system yet, probably something simple.
        - The winner will be whoever is most accurate on our own data.
        - What I care about is fast implementation and good local support.
      red_examples:
        - You don't meet our mandatory requirement, and that rules you out.
        - Your product scored lowest on the thing that we weight most.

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
    cues:
      priority: 4
      gap: The steps and dates that lead to a choice are not known.
      move: Map the steps, people and dates to a decision with {who}
      move_if_red: Ask {who} what has to change for the decision to go ahead, and agree a date to review it
      move_if_found: Send {who} a dated plan of the remaining steps to confirm
      negated: skip
      words:
        body: committee board steering steerco panel council leadership exec-team executive-team executive-group
          management-team management-meeting partners working-group trustees exco cabinet directors governors
          senate review-group owners forum founders execs executives
        choose: decide decision choose select selection pick vote recommendation award ratify verdict go-ahead
          make-the-call final-call yes-or-no thumbs-up
        step: pilot trial poc demo rfp evaluation reference tender shortlist scoring bake-off proof-of-concept
          presentation site-visit workshop
        when: <date> end-of next-month next-week next-quarter spring summer fall autumn mid
        halt: on-hold on-ice shelved back-burner postponed paused pausing parked deprioritized deprioritised slipped
          pushed-back pushed-out pushed-to deferred stalled cancelled canceled suspended tabled scrapped frozen
          dropped disbanded dissolved adjourned
      phrases:
        - <body> ... vote|decide|ratify|choose|pick|make-the-call|take-the-decision|make-the-decision|sign-off
        - <body> ... meet|review|convene|sit|consider|look-at|hear & <when>|<choose>|then
        - go|take|present|bring|put|recommend|recommendation|submit ... to|before .. <body>
        - decision|vote|award|selection|make-up-our-minds ... by|on|in|before|within ... <when>|<number>
        - decide|select|choose|picks ... by|on|in|before|within|until .. <when>|<number> & will|to-decide|then|expect|plan|aim|finalist|picks|decides
        - finalists|bidders|vendors ... present|pitch|demo & <when>|then
        - <number>|more|final|last .. gates|hurdles|rounds|stages|approvals & <body>|<step>|review
        - decision|decision-making|selection|evaluation|buying process|timeline|timetable
        - our|internal approval process|route|chain
        - go .. round|around .. departments|heads|directors|stakeholders
        - <body> ... give .. yes|go-ahead|answer|verdict|green-light
        - process|sequence|plan|route|path|steps|order is|are|goes|will-be|from-here & then|after|followed-by & <choose>|<body>|<step>
        - <step> & then|followed-by|after-that|after-which|once & <choose>|<body>|approve
        - narrow|cut|down ... to two|three & vendor|finalist|shortlist|then
        - pick|choose|select|decide-on .. vendor|supplier|partner|winner|solution ... <when>
        - go-no-go|go-or-no-go
        - how we .. decide|buy|make-the-decision
      hints:
        - <body>
        - <choose>
        - then|after-that|next-step|followed-by|from-here|from-there|what-remains|stage|round|agenda
        - <when>
        - <step>
      questions:
        - how ... decide|decision|choose|buy
        - process|steps|timeline
        - what happen next|after|from-here|between
      negative:
        - decision|evaluation|vote|selection|initiative|tender|rfp|purchase|<body> ... <halt>
        - this|the|whole project is|has|was|got .. <halt>
        - pause|shelve|postpone|park|defer|suspend|cancel|halt the|this|our|all .. project|decision|evaluation|selection|initiative|tender|rfp
        - put|putting .. this|it|everything|project|evaluation on hold|ice
        - no .. timeline|timetable|process|date|timeframe|plan|forum & <choose>|<body>|<step>
        - nobody|no-one|not know ... how|when ... decide|decision|decided
        - revisit|pick-this-up|come-back-to ... next-year|next-quarter|new-year|next-fiscal
        - off the .. agenda
        - will not .. decide|deciding|make-a-decision|be-choosing ... until|this-year|before
      red_if:
        - indefinitely|no-new-date|until-further-notice|third-time|yet-again
      against:
        - legal|procurement|redline|purchase-order|msa
        - yesterday|last-week|this-morning|years-ago
        - on-board|whiteboard|dashboard|solar-panel|control-panel|admin-panel
      examples:
        - We shortlist two vendors this month, run a pilot, and the steering committee decides on 12 May.
        - After the demos I write a recommendation and it goes to the board for a vote.
        - The leadership team meets on the 9th to make the final choice.
        - First IT evaluates, then operations, and then we decide together.
        - We expect to make a decision by the end of the quarter.
        - I'm not sure how we would decide, it might go to some committee in the autumn.
        - The remaining steps are reference calls and a final presentation to the executives.
      red_examples:
        - The decision has been postponed indefinitely.
        - The project is on hold and there is no date for picking it up again.
        - The committee meeting was cancelled again and nobody knows when they will choose.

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
    cues:
      priority: 2
      gap: The reviews and approvals between a yes and a signature are not known.
      move: Ask {who} what legal, security and procurement need, and how long each takes
      move_if_red: Agree with {who} what would unblock the paperwork, and by when
      move_if_found: Confirm the signer and each review's lead time with {who}
      negated: keep
      words:
        office: legal procurement purchasing counsel infosec lawyer solicitor attorney sourcing contracts-team
          contracts-office vendor-management accounts-payable privacy-office data-protection-officer dpo
          works-council privacy-officer security-team compliance-team
        paper: contract msa dpa baa sow order-form agreement terms paperwork purchase-order po redline addendum
          questionnaire requisition call-off framework clause markup
        check: review questionnaire assessment onboarding registration vetting due-diligence screening check
          clearance audit
        term: liability indemnity indemnification insurance net-30 net-45 net-60 payment-terms governing-law
          standstill auto-renewal w-9 bank-details impact-assessment
        block: rejected vetoed cancelled canceled not-go-below not-move refused blocked backed-up backlog not-accept not-sign not-approve not-budge not-agree
          swamped halted stuck stalled held-up on-hold frozen deadlock impasse unacceptable moratorium suspended
      phrases:
        - <office> ... review|redline|need|take|require|issue|raise|approve|read|want|turn|accept|clear & <paper>|week|day|review
        - go|run|route|pass ... through|to|past .. <office>
        - security|legal|vendor|supplier|privacy|third-party|compliance|procurement|infosec .. <check> & you|your|need|must|have-to|has-to|before|take|require|first|after|sign|pass|complete|start
        - procurement|contracting|purchasing|legal|signing|signature|contract process|cycle|steps|procedure
        - msa|dpa|baa|our-redlines|purchase-order|data-processing|master-agreement|master-services|docusign|requisition & need|require|take|sign|before|then|review|raise|issue|send
        - raise|issue|cut|need .. po
        - our own|standard .. paper|template|terms|contract|agreement
        - our <office> .. take|need|want|insist|require|has-to|have-to & <paper>|<term>|day|week|month|review|look
        - credit|background|data-protection|financial|sanctions .. check|review|assessment & award|sign|signature|contract|before
        - need|require ... a po|purchase-order
        - ariba|coupa|jaggaer|state-contract|g-cloud|purchasing-cooperative & need|through|register|before
        - on our paper
        - it|this|everything is .. with <office>
        - <office> .. need|have-to|has-to|must .. involved|sign-off|approve|look|review
        - set-up|onboard|register|approved ... as .. vendor|supplier
        - vendor|supplier portal|form|setup|master|number & register|complete|fill|upload|submit|set-up|create
        - <office> ... your|the .. terms|agreement|contract|paper & want|need|look|read|see|queue
        - <paper> ... with|in .. <office>
        - before we can .. contract|sign|order|pay
        - before .. we|anything|i|it .. sign & need|must|has-to|have-to|require
      hints:
        - <office>
        - <paper>
        - <number>|a|few|couple .. week|working-day|business-day
        - sign|signature|countersign|signatory|execute|e-signature
        - <term>|due-diligence|vetting
      questions:
        - <office>|paperwork|contracting|signature|contract
      negative:
        - <office>|security ... <block>
        - <paper>|<check> ... stuck|stalled|blocked|held-up|on-hold|rejected|unacceptable
        - we|<name> can|will not sign|accept .. <paper>
        - fail|failed|not-pass ... security|vendor|risk|supplier .. <check>
        - nothing|not can .. be signed until|before|while
        - no new vendor|supplier|contract
      red_if:
        - <block>
      unless:
        - their contract|agreement|paper
      against:
        - current|existing|incumbent|customer|client|old contract
        - lost|lose|expire
        - patient|tenant|employee|student|guest|customer|client|borrower|applicant
      examples:
        - Legal needs about three weeks to review the master agreement and the DPA.
        - You will have to complete our security questionnaire and register as a supplier before we can sign.
        - Procurement raises the purchase order once the contract is signed.
        - We contract on our own terms, and our counsel will send redlines.
        - The agreement goes out for signature after the privacy review.
        - There is probably some vendor onboarding and a legal check, I don't know how long it takes.
        - Contracts have cleared the paperwork and it only needs two signatures.
        - We need an insurance certificate and your tax form to set you up as a vendor.
      red_examples:
        - Our lawyers won't accept the liability clause and the contract is stuck.
        - Purchasing has rejected your terms and cannot issue an order.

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
    cues:
      priority: 7
      gap: The buyer has not described a problem that they must solve.
      move: Ask {who} what goes wrong today, and what it costs to leave it
      move_if_red: Ask {who} what would make this urgent, and qualify out if nothing would
      negated: skip
      words:
        ordeal: nightmare a-mess painful killing-us killing-me drowning firefighting unsustainable chaos bleeding
          burned-out burnt-out burning-out flying-blind in-the-dark fed-up hurting-us crippling breaking-point
        fault: lose miss fail break crash outage error mistake delay late rework backlog downtime waste wrong
          duplicate shortage breach stockout run-out was-down went-down goes-down missing overdue stuck expired
          spoil idle wait unpaid outdated out-of-date stale overbook double-book slip leak incident injury
          inaccurate inefficiency blind-spot stall stop bounce reject pile-up overrun overpay misplace underbill overbill undercharge scramble off-the-road
          hang-up on-hold nobody-saw nobody-noticed nobody-knew forgot short short-staffed understaffed no-show
          not-turn-up not-show-up standing-around could-not unnoticed exposed violation non-compliant fraud theft
        damage: fined a-fine fines penalty complaint complain churn quit resign their-notice walked-out lawsuit sued
          refund credits chargeback write-off wrote-off probation threaten cancel recall cited citation finding
          warning-letter escalation cost-us costing-us had-to-pay overtime furious angry reputation bad-reviews
          hospitalized turn-away turned-away leave-us left-us take-their-business throw-away threw-away dumped
          took-away pulled-their gone-elsewhere go-elsewhere switched-to refusing punishment restrict licence-at-risk
          written-up turn-down insurer never-got-it-back sick-of burnout profit losses cost-me sanction shut-down shutdown investigation give-up stopped-sending
        stake: customer client account auditor audit regulator inspection inspector patient member parent tenant
          guest student resident donor staff nurse driver technician crew engineer rep people revenue order
          shipment deadline sla deal payroll
        manual: by-hand manually manual spreadsheet excel on-paper whiteboard clipboard re-key rekey retype re-enter
          copy-paste copy-and-paste sticky-note fax binder chase workaround photocopy stitch
        often: every-day every-week every-month every-time every-single every-morning every-night every-quarter
          every-few constantly twice keep three-times routinely regularly half-the-time all-the-time last-month
          last-quarter last-year last-winter last-summer this-year
      phrases:
        - biggest|main|real|core|big|huge|our|whole|the .. problem|pain|challenge|headache|frustration|bottleneck is|was|has-been
        - we|our|team|i ... struggle|<ordeal>
        - it|this|that is .. <ordeal>
        - is|are|been a|our .. pain|headache|bottleneck|struggle|nightmare
        - is|are|been a|our .. problem|challenge|issue for|at us|our|the-team|the-business
        - process|system|tool|workflow|reporting|data|forecast|setup ... slow|broken|error-prone|unreliable|clunky|outdated|inaccurate|always-wrong|frustrating & current|our|today|existing
        - pain-point
        - quit|resigned|left|leave|gave-notice ... because|over & <manual>|<fault>|sick-of|tired-of|fed-up|workload & my|our|we
        - <stake> are .. waiting|queuing|kept-waiting ... <number>|hours|days|weeks
        - we ... because nobody|no-one|we-could-not|we-did-not & <fault>|<damage>
        - we .. underbilled|overbilled|overpaid|double-paid|undercharged|overcharged
        - is a .. nuisance|bother|hassle|irritation|chore
        - customers|clients|patients|users|staff|reps|members|tenants|guests .. complain|churning|leaving|quitting|frustrated|unhappy & about|because|over|with
        - waste|wasting|spend|spending .. a-lot-of|too-much|so-much|tons-of|most-of|half .. time|day|week|money
        - we are .. behind|overwhelmed|swamped|buried|stretched|bleeding & on|with|in & tickets|orders|invoices|requests|claims|backlog|cases|paperwork
        - we .. keep|constantly|always|regularly .. <fault>
        - we .. lose|miss|fail ... <stake>|contract|bid|business|money|cut-off|target|window|sale
        - we .. got|were|been fined|cited|penalized|penalised|written-up|burned|breached|sued
        - <fault> & <damage> & <stake>|we|us|our
        - no|zero|lack-of|not-getting .. visibility|way-to|way-of
        - we can not .. see|tell|track|keep-up|trust|prove|trace|measure|check|cope|forecast|hire
        - <manual> & hour|forever|days|weekend|nights|error|mistake & we|our|my|us|team
        - we .. find-out|learn|discover|hear ... when|after|from & only|until|late|<fault>|<stake>
        - regulator|auditor|audit|inspector|inspection ... found|flagged|cited|warned|failed|gave-us|wrote-us-up
        - we|i ... given .. until|days|months ... to fix|remediate|sort|comply
        - fall|slip through .. cracks|net
        - everything|it|process is .. manual
        - slow|hold|drag us down|back
        - nobody|no-one trust .. data|numbers|reports|forecast
        - keep me up|awake
        - lose|losing|not .. sleep
        - can not afford-another|go-on|keep-doing|go-through-that|carry-on-like
      hints:
        - <fault>
        - <damage>
        - <manual>
        - <often>
        - problem|issue|trouble|frustrated|frustrating|hurt|worse|stress|suffer|terrible|awful|embarrassing|bother
        - nobody|no-one|we-can-not|could-not|no-warning|no-idea
        - <stake> & we|our|us|my
      questions:
        - problem|pain|challenge|hurt|struggle|frustrate|broken|wrong|headache
        - why now|change
        - what ... prompt|drive|bring|made|trigger|going-on
        - how|what ... today|currently|at-the-moment
      negative:
        - this|it|that is not .. priority|urgent|pressing|pain-point|painful|burning
        - we can live with & it|that|this|problem|current
        - current|existing|what-we-have|our-system|our-process ... work|working|is .. fine|well-enough|good-enough|okay
        - no .. urgency|burning-platform|pressing-need|real-pain|real-problem
        - we .. have no problem|issue|trouble|complaint & there|today|at-all|honestly|really|current
        - not .. convinced|think|believe we have .. problem
        - not .. problem|issue|pain for-us|here|any-more|anymore & honestly|really|actually|any-more|anymore
        - problem|issue|pain ... gone-away|went-away|solved-itself|resolved-itself|no-longer
        - this|project|it is .. nice-to-have
        - nothing is .. broken|on-fire
      against:
        - your|trial|sandbox|the-demo|pilot
        - legal|procurement|committee|contract-review|vendor
        - would solve|fix|help
        - missed|miss|late|reschedule .. meeting|call
        - sorry|apologies
      unless:
        - if .. were
      examples:
        - We lost our biggest customer last year because orders kept shipping late.
        - My team retypes everything by hand and works weekends to keep up, and people are quitting.
        - We failed the audit because we couldn't find the records.
        - The system goes down every month and we only hear about it when customers complain.
        - We have no visibility into stock, so we keep running out and losing sales.
        - We were fined twice and the regulator has warned us.
        - Mistakes slip through all the time and it is costing us money and reputation.
        - People wait for weeks for an answer, and they give up and go elsewhere.
        - It's a bit annoying and slow at times, but I'm not sure it really hurts us.
        - Someone got hurt last spring because nobody knew the check was overdue.
      red_examples:
        - Honestly it isn't a problem for us, the current way works fine.
        - That problem has gone away since we hired more staff.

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
    cues:
      priority: 6
      gap: Nobody on the buyer's side has been seen to sell for us.
      move: Test {who} as a champion by asking them to take our case to a decision maker
      move_if_red: Find a second sponsor who owns the problem, and ask for a meeting this week
      move_if_found: Give {who} a one-page case to use when we are not in the room
      negated: skip
      words:
        urge: push champion advocate fight lobby vouch sponsor pitch sell argue campaign evangelize evangelise
        sway: convince persuade won-over win-over talked-into talk-round brought-round bring-round lined-up rally
          on-board on-side onside bought-in buy-in excited
        power: cfo ceo coo cio cto boss leadership exec executive board vp committee director manager partner
          management president owner gm finance controller chief head lead
        someone: i she he <name>
      phrases:
        - <someone> ... <urge> .. for-this|for-it|for-you|internally|for-your
        - <someone> ... <urge> this|it|you|your|hard & hard|<power>|every|through|will|can|going-to|happy
        - i ... <urge> for <name>
        - i .. going-to|will recommend
        - your|our|internal|a-real|biggest|the .. champion|advocate|cheerleader|supporter|ally & i|is|be
        - <someone> ... make|build|write|present|draft|put-together|take ... case|business-case & for|internally|<power>|business-case
        - i .. write|present|draft|circulate|put-together ... .. why we should|need
        - i will .. set-up|arrange|organize|organise|broker .. meeting|time|intro|introduction with|to .. <power>
        - go|went to bat
        - my|her|his .. neck|name|reputation|credibility|bonus|job|career .. out|on|behind
        - stake|bet|put|spend .. my|her|his .. reputation|credibility|name|capital|weight
        - i ... get-you|put-you|get-us|walk-you ... in-front-of|time-with|meeting-with|in-the-room|agenda|minutes-with
        - i .. recommend|recommending|back|backing you|your|this|we|that-we
        - i am .. on-your-side|in-your-corner|behind-this|all-in|your-person|rooting
        - i .. want this|you to happen|win|succeed|go-through
        - i ... <sway> & <power>|team|them|everyone|others|colleagues|already
        - i .. talked ... into
        - i ... make|made|argue|rehearse|put|take|took your|the|our case
        - i .. showed|walked|took|briefed|presented ... <power> & told|tell|said|recommend|convince|pitch|urge
        - i ... my ... for you & contact|credit|capital|influence|weight|network|favour|favor
        - i will .. tell|let-you-know|tip|warn|coach ... objection|privately|what-they|how-to-handle|who-to
        - i ... not .. give-up|rest|stop|take-no & until|this
        - i ... told|tell ... <power>|them|everyone & you-are|we-should|we-need-this|only|best
        - i ... put-in a .. word
        - i .. not let this .. go|drop|die
        - <someone> ... drive|driving|lead|leading|own|spearhead|back|backing this|it & internally|on-our-side|our-end|myself|personally|forward
        - count on me
        - i ... got|get|won|secured|booked you ... minutes|slot|hour|meeting|audience & <power>
        - bang|beat the drum
        - i ... carry|take|walk this|it upstairs|up-the-chain|up-the-line|through-finance
        - i ... door-to-door|desk-to-desk|doing-the-rounds|working-the-room|canvassing|softening-up|working-on-her|working-on-him
        - <power> will .. object|push-back|ask|say & i .. drafted|prepared|answered|handle|cover
        - i will make-sure|see-to-it ... approved|through|happen|funded|signed
        - i .. believe in this|it|your|you
        - big|strong|huge|real supporter|advocate|proponent|believer
        - i will take|bring|present this|it to ... <power> & myself|personally|back|recommend
        - leave <name>|him|her|them to me
      hints:
        - i will|have|already|am|took|got|went
        - internally|behind-the-scenes|between-us|between-you-and-me|off-the-record|from-the-inside|on-your-behalf
        - <sway>|<urge>|business-case|ammunition|objection|recommend|coach|backing
        - <power> & myself|personally|one-on-one|privately|already|trust|listen
        - my-project|my-initiative|my-promotion|my-baby|i-believe-in|i-am-sold|i-like-it|i-do-like|i-love|a-fan
      questions:
        - would|could|can|will you ... champion|sponsor|introduce|push|back|support|case|recommend
      negative:
        - i .. moving-on|stepping-down|stepping-back|moving-to|transferring|retiring & company|role|job|position|project|successor|team
        - i am|will-be leaving the-company|the-business|the-firm|my-role|my-job|<name>
        - i leave <name>|the-company & end|last|week|month
        - my|her|his last day|week
        - has|have|had left the-company|the-business|the-organization|the-organisation|the-firm
        - <someone> .. no-longer .. with-us|with-the-company|involved|leading|work-here|own|sponsor|support|back
        - <name> is no-longer with|at
        - <someone> .. resigned|been-reassigned|taken-off|been-moved|overruled|sidelined|been-let-go|was-let-go
        - i .. not .. stick-my-neck|push|advocate|champion|fight|go-to-bat|take-sides|lobby|sponsor|be-the-one
        - i .. not|no .. have|much .. influence|pull|sway|clout|authority-to-push
        - no|not-have .. advocate|champion|sponsor|supporter|ally|backer & you|here|internal|inside
        - nobody|no-one|not-one|none ... willing|prepared|want to <urge>|back|own
        - i .. not ... spend|use|burn|risk .. capital|credibility|reputation|goodwill
        - i am .. moving|transferring|leaving & hand|handing|take-over|taking-over|successor|replacement
        - i am just|only .. messenger|gathering|collecting
        - nobody|no-one ... <urge>|carry|drive|take-over|pick-up .. this|it|project|you
        - i ... stop|done|give-up .. pushing|fighting|championing|advocating|arguing
      unless:
        - not <urge> ... while|until|unless|without
      against:
        - push .. meeting|call|date|button|update|notification
        - legal|procurement|redline
      examples:
        - I am pushing for you internally and I have already convinced my boss.
        - I wrote the business case myself and I will present it to the executives.
        - I'll get you a meeting with the CFO and tell you how to handle her.
        - She has been selling this to everyone here and has staked her reputation on it.
        - I want this to happen and I will fight for it.
        - I went round the department heads and got each of them to back it.
        - I like it and I'll put in a word, but I don't have much influence.
      red_examples:
        - I am leaving the company and nobody is taking this project over.
        - I can't keep advocating for this, I have been told to drop it.
        - Your main supporter here has moved to another division.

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
    cues:
      priority: 1
      gap: The buyer has not said what else they are considering.
      move: Ask {who} what else is being considered, including building it or doing nothing
      move_if_red: Ask {who} where the alternative is ahead, and whether the choice is still open
      move_if_found: Ask {who} how we compare with the alternatives so far
      negated: skip
      words:
        rival: vendor supplier provider competitor bidder finalist contender outfit incumbent alternative reseller integrator
          consultancy startup
        offer: option tool solution platform product firm company suite module bid quote proposal
        weigh: look-at talk-to talk-with evaluate consider speak-to speak-with trial pilot review meet-with see test
        diy: in-house ourselves themselves internally our-own its-own their-own homegrown home-grown open-source
        race: shortlist shortlisted in-the-running in-the-mix on-the-table in-the-race in-play in-contention bake-off
          head-to-head up-against horse-race
      phrases:
        - we .. also .. <weigh> .. <name>|<rival>|other|couple|two
        - we are seeing|testing <name> & too|as-well|also & demo|product|<rival>|<race>|similar
        - also .. made-an-offer|bid|bidding|quoted|quoting|pitching|tendered|in-the-running
        - cheaper|dearer|less|better|faster|lower|higher than you|yours
        - something|anything .. similar|like-this|like-yours|comparable & has|have|offer|build|sell|do|could|can
        - two|three|four horse race
        - their price|pricing|quote|bid|proposal|demo|offer is|was|came|looks
        - do|offer|include|cover ... same-thing|the-same ... free|no-extra|less|cheaper|half|included
        - rather|instead|cheaper-to .. hire|outsource|build & buy|software|you|system|tool
        - stopped|finished|done .. talking|speaking|looking to|with|at .. other|others|<name>
        - two|three|several|other .. proposals|bids|quotes|offers & other|competing|desk|compare
        - we are trying|trialling|trialing|piloting|testing <name> at|in|too|as-well|alongside
        - want|tell|push us to use|buy|take|go-with & instead|<name>
        - <name>|they .. gave|sent|made us .. quote|offer|price|proposal|bid|demo
        - demo|call|trial|pilot|poc|meeting with <name> & had|did|ran|also & demo|trial|pilot|poc
        - internal|in-house build|solution|alternative|option|version
        - stay|staying|renew|renewing .. an|another|one|still option|possibility
        - we .. use|on|with <name> & renewal|renew|replace|switch|incumbent
        - got|getting|get|collecting .. quotes|bids|proposals from .. other|two|three|several|few
        - we .. look-at|evaluate|trial|pilot|consider|talk-to .. <name> & too|as-well|also|their|they|alongside
        - we .. <weigh> .. few|several|couple|two|three|other .. <rival>|<offer>|others
        - other|another|competing|rival|second|three .. vendor|supplier|provider|bidder|bid|finalist|quotes & you|also|look|talk|evaluate|consider|compare|quote|demo|go|see|speak|price|offer
        - your|a|one .. competitor|competitors|rival & your|quote|demo|pitch|offer|also|cheaper
        - incumbent|current-vendor|current-provider|existing-vendor|current-supplier & offer|renew|bundle|match|quote|pitch|stay|module|upgrade
        - build|develop|write|stand-up|do|make|roll ... <diy> & instead|could|can|option|want|think|versus|rather|prefer|say & build|develop|write|stand-up|roll
        - do|doing nothing & option|alternative|or|is|could
        - status-quo|keep-what-we-have|as-we-are|leave-things-as|keep-doing-what-we
        - may|might|could|would|rather .. keep using
        - stay|stick|continue|carry-on|renew with .. <name>|current|existing|what-we|spreadsheet|<rival>|old
        - compare|comparing|benchmark|weigh|evaluate you|yours|your-product|this .. with|to|against
        - we .. evaluating|considering|trialing|trialling|piloting|shortlisted|shortlisting <name>
        - build|develop it|this|something|one|our-own .. <diy>|tool|version|solution
        - not|no .. <weigh> .. other|anyone-else|anybody-else & <rival>|<offer>|else
        - you .. the only <rival>|ones
        - chose|chosen|picked|selected|prefer you|<name> over
        - between|down-to you|yourselves and
        - you|yours and|versus|vs|against|alongside|or <name> & <race>|down-to|final|compare|left
        - quote|proposal|demo|bid|pricing|offer from <name>
        - <name>|they quoted|demoed|came-in-at|came-in-under|is-offering|has-offered|is-bidding|has-bid|also-bid|pitched-us
        - <race> & <name>|<rival>|other|both & you|also|still|other|too|against
        - you|yours are|is the only .. <rival>|one|ones & left|talking|looking|considering|running|standing
        - ruled-out|eliminated|out-of-the-running|dropped-out|knocked-out & <name>|<rival>|others & you|<rival>|<race>|<offer>
        - you|yours ... preferred|front-runner|frontrunner|first-choice|top-choice|in-the-lead & our|are|is
      hints:
        - <rival>
        - <diy>
        - <race>
        - also|other|another|instead|as-well & <name>|<offer>|<rival>
        - their|they ... price|pricing|quote|demo|offer|module|product|rep|bid
        - compare|comparison|versus|cheaper|bundle|than-you|than-yours
      questions:
        - who|anyone|anybody|what else & look|talk|consider|evaluate|running|mix|speak
        - other .. <rival>|<offer>
        - competitor|competition|alternative|up-against|compare
      negative:
        - lean|inclined .. toward|towards|to .. <name>|them|other|incumbent|build|stay|renew|keep
        - <name>|they|incumbent is|are .. ahead|front-runner|frontrunner|favorite|favourite|preferred|in-the-lead|winning|in-front
        - decided|chosen|going|opted|prefer|will .. go|stay|stick|renew|sign|continue with & another|current|incumbent|existing|<diy>|decided|prefer|no-reason
        - should|will|rather|going-to|likely-to .. renew|stay|stick with & <rival>|<name>|current|existing|what-we-have
        - that|which is the way ... going|leaning|heading
        - decided|chosen|opted .. to build|develop|do-nothing|keep
        - we .. chose|selected|picked|signed-with|went-with|are-going-with|awarded-it-to <name>|another
        - you are .. behind|second|runner-up|trailing|the-underdog
        - prefer|favor|favour <name>|them|their|the-other & over|to-you|to-yours|<offer>|team|cfo|ceo
        - <name>|they|their ... undercut|half-your|less-than-you|below-you|below-yours|cheaper-than-you|percent-cheaper
      red_if:
        - more-inclined|hard-to-beat|ground-to-make-up|has-the-edge|scored-higher|likes-them|no-reason-to-change|for-free
      unless:
        - our competitor|competitors|competition
      examples:
        - We are also evaluating Northwind and one other vendor.
        - Our IT team thinks that they can build it themselves.
        - We might just stay with what we have and do nothing.
        - It's down to you and Globex.
        - Our current supplier has offered to add the same thing for free if we renew.
        - We have ruled out the others, you are our preferred choice.
        - We had a demo from a competitor of yours last week.
        - The alternative is to hire two more people and keep using spreadsheets.
      red_examples:
        - Acme has quoted us thirty percent less than you.
        - We have decided to go with another provider.
        - The team is leaning towards the other product.
