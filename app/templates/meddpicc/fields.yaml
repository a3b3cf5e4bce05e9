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
          - thanks|thank-you for .. demo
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
        - <offer>|total|that|it .. comes-to|comes-in-at|come-to|totals|works-out & <offer>|annual|year|license|licence|seat
        - total|annual|first-year|year-one|revised|final|agreed|updated .. <offer>|fee|value|investment is|of|at|to|will-be
        - proposal|quote|quotation|order-form ... is|for|at|of .. <money>|<number> & year|annual|annually|total
        - we .. agree|accept|approved ... <money>|<number> & <offer>
      unless:
        - their|competitor|incumbent|currently|today-we|we-pay|we-spend|we-lose|cost-us|save|saving|budget|cap|ceiling|threshold
        - per|a|each user|seat|month|site|head|device|unit|hour|day
        - anything|everything over|above|under|below
        - quoted us|me
        - renewal|penalty|fine|liability

  - key: close_date
    label: Close date
    type: date
    description: When the contract is expected to be signed.
    owner: crm-updater
    cues:
      phrases:
        - close|closing|signing|signature date
        - sign|signed|signature|signing|countersign|executed ... by|on|before|for|until|to .. <date>|end-of & contract|agreement|order-form|msa|paperwork|deal|target|aim|plan|expect|we
        - po|purchase-order ... by|on .. <date>|end-of
        - close this|the-deal by|on
      unless:
        - nda|last-year|expire|renew|renewal|sign-up|sign-in|signed-up|sign-off|signed-off|their-contract
        - we|was|were|they signed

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
          value: false
          signal: red
          reason: "There are warning signs in: {concerns}."
        - quiet_days: 21
          value: false
          signal: red
          reason: The buyer has said nothing for {quiet_days} days.
        - found: [close_date, meddpicc_economic_buyer, meddpicc_decision_process, meddpicc_champion]
          value: true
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
        - red: [meddpicc_champion]
          value: "Rebuild support: find a second sponsor who owns the problem before asking for anything else."
          reason: Support inside the account is in doubt.
        - red: [meddpicc_competition]
          value: "Change the comparison: learn why the alternative is ahead, and move the decision to what only we do."
          reason: An alternative is ahead.
        - red: [meddpicc_decision_process, meddpicc_economic_buyer, meddpicc_identify_pain]
          value: "Requalify: put a cost on waiting, and get a dated step from someone with authority or step back."
          reason: "There are warning signs in: {concerns}."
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
        - you|yours are|were|is|was the only
        - you|yours are|were|is|was .. ahead|front-runner|frontrunner|favorite|favourite|preferred|first-choice|strongest|top-choice
        - what ... liked|loved|sold|impressed|stood-out|won
        - team|we|everyone|they|i .. liked|loved|prefer|impressed ... your|yours
        - your ... stood-out|better-than|faster-than|easier-than|beat|sets-you-apart|won-over
        - nobody-else|no-one-else|none-of-the-others|neither-of-the-others can|could|does|did|offer|show|has
      rules:
        - found: [meddpicc_decision_criteria]
          value: No edge has been named yet. Prove that we meet their criteria better than the alternatives do.
          reason: The buyer has given criteria, but has not said that we lead on them.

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
        change: cut reduce lower halve shrink drop save increase raise improve lift boost double shave recover free-up
        unit: percent hour minute day week point second month fte <money>
      phrases:
        - <change> ... <number> .. <unit>
        - <change> ... <money> <number>
        - from .. <number> ... to .. <number> & <change>|get|go|bring|want|need|target|goal|move|take
        - target|goal|objective|kpi|okr|aim ... <number> & <unit>|under|below|rate|from
        - get|bring|want|need ... down-to|under|below|up-to|above .. <number> & <unit>
        - cost-us|costing-us|lose|losing|waste|wasting|write-off|wrote-off|burn ... <number> & <unit>
        - worth ... <number> & year|month|annually|to-us
        - payback|roi|pay-for-itself|pay-back & <number>
        - success ... <number> & <unit>
        - in-half|by-half|by-a-third|halve
      hints:
        - <number> .. percent|hour|minute|day|point|fte
        - <number> & <money>
        - <number> ... a|per|each|every year|month|week|quarter|day|shift
        - rate|average|baseline|churn|downtime|overtime|turnover|backlog|margin|conversion|utilization|utilisation & <number>
        - today|currently|right-now|last-year|last-quarter|at-the-moment & <number>
        - measured|target|goal|saving|spend|cost & <number>
      questions:
        - measure|quantify|metric|kpi|baseline|target|success|worth
        - how much|many|long|often
        - put .. number|figure
      negative:
        - not|never .. measured|quantified|tracked|baselined
        - not|no .. have|got .. baseline|numbers|figures|hard-numbers
        - not buy|believe|trust ... number|figure|roi|saving|estimate|math|percent
        - not put .. number|figure on
        - roi|numbers|savings|business-case|math|payback ... not .. add-up|stack-up|hold|work|credible|realistic
        - no baseline
      unless:
        - discount|your-price|your-quote|your-pricing|liability|payment-terms|net-30|net-60|sign-off|approval|quoted
        - meeting|call|demo|agenda ... minute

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
      move_if_found: Get the budget owner's backing first-hand, in a short meeting
      words:
        chief: cfo ceo coo cio cto cro cmo ciso chro vp svp evp president chief director founder owner managing-partner general-manager gm md head-of controller boss board superintendent provost
      phrases:
        - economic-buyer|budget-holder|budget-owner|purse-strings|signing-authority|spending-authority|signature-authority
        - final|last|ultimate say|word|call|approval|sign-off|approver|decision-maker|yes
        - own|hold|control|release|approve|authorize|authorise .. budget|money|spend|funds|funding|p&l
        - out-of|from my|her|his .. budget|cost-center|cost-centre|p&l
        - out-of|from <name> is budget
        - it|this|that is my|her|his budget|money|call|decision|signature
        - budget|money|decision ... sit|rest|belong with|to
        - money|budget is mine|hers|his
        - sign|write|cut the check|cheque
        - i|she|he|who can|will .. approve|authorize|authorise|sign-off|sign-for & <money>|budget|amount|this|myself|up-to
        - <chief> ... sign-off|approve|sign|green-light|decide
        - anything|everything|spend|purchase ... over|above ... <chief>|<name> & go|need|sign|approve|approval|require
        - need|require|go-to ... <chief> .. approval|signature|sign-off|blessing
        - one|person who .. sign|approve|pay|decide|say-yes
        - buck stop
      hints:
        - <chief>
        - budget|money|spend|fund|funding|purse|pay
        - sign|approve|approval|sign-off|authority|authorize|authorise|signature|say-yes|veto|overrule
        - ultimately|final|in-the-end|nobody-else|only|alone|himself|herself|myself
      questions:
        - who ... sign|approve|budget|own|pay|fund|say|money
        - whose budget|money|call|decision
        - budget
      negative:
        - budget|funding|funds|spend|spending|capex|purchases ... frozen|pulled|withdrawn|been-cut|was-cut|got-cut|reallocated|rejected|denied
        - budget|spending|spend|capex freeze
        - freeze|froze|pulled .. budget|funding|spend|spending|purchases
        - no budget|funding|money
        - not .. have .. budget|funding
        - not know|sure|clear ... who|whose ... sign|approve|budget|own|pay|fund
        - nobody|no-one .. own|has ... budget
        - <chief> ... said-no|turned-it-down|rejected|vetoed|not-convinced|not-approve|not-sign|declined|refused|is-against|not-meet
      unless:
        - expense|timesheet|holiday|vacation|nda|invoice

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
        ability: integrate integration support work-with work-offline run-on connect comply compliant sso api residency certified certification sync handle export offline audit-trail scale plug-into talk-to
      phrases:
        - must-have|non-negotiable|deal-breaker|dealbreaker|table-stakes|hard-requirement|showstopper|show-stopper|non-starter|scorecard|criteria|criterion
        - it|solution|system|tool|platform|vendor|product|whatever|anything|whoever|supplier|software ... must|has-to|have-to|need-to|got-to .. <ability>
        - whatever|whoever|whichever|anything|any-vendor|any-tool|any-system|any-solution ... must|has-to|need-to
        - we|i .. score|judge|evaluate|compare|weigh|rank|assess|grade ... on|against & vendor|you|everyone|option|bid|thing|supplier|each
        - matter|care-about|important .. most
        - most-important|top-priority|deciding-factor|key-requirement|main-requirement|our-requirements
        - we need|require ... <ability>
        - <ability> ... mandatory|essential|required|a-must|a-requirement
        - decision|choice|it ... come-down-to
        - weighted|weighting
      hints:
        - must|has-to|have-to|need|require|requirement|mandatory|essential
        - <ability>|ease-of-use|easy-to-use|usability|uptime|security|soc|iso|hipaa|gdpr|accuracy|reporting
        - vendor|solution|tool|platform|whatever|supplier|whoever
        - two|three|four things
        - looking-for|matter|priority|important|care-about|otherwise|or-it|or-we
      questions:
        - criteria|requirement|must-have|judge|evaluate|score|compare
        - what ... matter|important|looking-for|need|has-to
      negative:
        - you|your|yours ... not ... deal-breaker|dealbreaker|requirement|must-have|showstopper|rules-you-out
        - you|your|yours ... failed|fell-short|falls-short|scored-lowest|scored-poorly
        - not|never .. defined|agreed|written|decided|settled|worked-out ... criteria|requirements
        - no .. criteria|requirements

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
        body: committee board steering panel council leadership-team exec-team executive-team management-team partners working-group trustees exco
        choose: decide decision choose select selection pick vote recommendation shortlist award
      phrases:
        - <body> ... meet|vote|decide|review|convene|pick|choose|ratify
        - go|take|present|bring|recommend|recommendation ... to .. <body>
        - <choose> ... by|on|in|before|within .. <date>|end-of|week|mid
        - decision|selection|evaluation|approval|buying process|timeline
        - process is|goes|will-be|from-here & then|first|after
        - demo|pilot|trial|poc|evaluation|shortlist|references|rfp ... then|followed-by|after-that|after-which & <choose>|<body>|approve|go-to
        - narrow|cut|down ... to two|three & vendor|finalist|shortlist|then
        - go-no-go|go-or-no-go
      hints:
        - <body>
        - <choose>
        - then|after-that|first|next-step|followed-by|once
        - <date>|end-of-the-month|next-month
        - pilot|trial|poc|demo|rfp|evaluation|reference|tender|finalist|scoring
      questions:
        - how ... decide|decision|choose|buy
        - process|steps|timeline
        - what happen
        - who else
      negative:
        - on-hold|on-ice|shelved|back-burner|postponed|paused|pausing|parked|deprioritized|deprioritised & project|decision|evaluation|this|everything|initiative|it|selection
        - decision|evaluation|project|vote|selection ... slipped|pushed|delayed|deferred|stalled|cancelled|canceled|suspended
        - no .. timeline|timetable|process|decision-date|timeframe
        - not know|sure ... how|when ... decide|decision|decided
        - revisit ... next-year|next-quarter|new-year|next-fiscal
      unless:
        - call|demo|meeting|lunch .. postponed|pushed|paused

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
      move_if_red: Get whoever is holding up the paperwork on a call with {who}
      move_if_found: Confirm the signer and each review's lead time with {who}
      negated: keep
      words:
        office: legal procurement purchasing counsel infosec lawyer solicitor attorney sourcing contracts-team vendor-management accounts-payable
        paper: contract msa dpa baa sow order-form agreement terms paperwork purchase-order po redline questionnaire requisition paper addendum
      phrases:
        - <office> ... review|redline|need|take|require|issue|raise|approve|send|look|want|turn-around & <paper>|week|day|review
        - go|goes|run|route|pass ... through|to .. <office>
        - security|legal|vendor|supplier|privacy|risk|compliance|procurement .. review|questionnaire|assessment|onboarding|registration|process
        - msa|dpa|baa|redline|purchase-order|data-processing-agreement|master-services-agreement|docusign|requisition & need|require|take|sign|before|then|our|review|raise|issue
        - raise|issue|cut|need .. po
        - our .. paper|template|standard-terms
        - set-up|onboard|register ... as .. vendor|supplier
        - vendor|supplier portal|form|list|setup|master
      hints:
        - <office>
        - <paper>
        - <number>|a|few|couple .. week|day
        - sign|signature|review|countersign|approve
        - liability|indemnity|clause|insurance|net-30|net-45|net-60|payment-terms
      questions:
        - <office>|paperwork|contracting|signature|contract
      negative:
        - <office>|security ... rejected|refused|blocked|backed-up|backlog|not-accept|not-sign|not-approve|not-budge|not-agree|swamped|halted
        - <paper>|review ... stuck|stalled|blocked|held-up|on-hold|rejected
        - fail ... security|vendor|risk .. review|assessment
        - not know|sure ... <office>|contracting|paperwork
        - no idea ... <office>|contracting|paperwork
      unless:
        - their|current|existing|incumbent contract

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
      move_if_found: Ask {who} what happens if this is not fixed by their deadline
      negated: skip
      words:
        ordeal: nightmare mess painful headache killing-us killing-me drowning firefighting unsustainable chaos disaster bleeding burned-out burnt-out burning-out flying-blind fed-up brutal embarrassing furious
        harm: lose miss fail break crash fined penalty outage error mistake complaint delay late churn quit rework backlog downtime waste wrong duplicate shortage breach escalation
      phrases:
        - biggest|main|real|core|big|huge|our|whole .. problem|pain|issue|challenge|headache|frustration|bottleneck is|was|has-been
        - pain-point|struggle|<ordeal>
        - we|i .. keep|constantly|always|regularly .. <harm>
        - we|i .. lost|lose|missed|failed ... customer|client|account|contract|audit|deadline|deal|order|inspection|sla|revenue|patient|shipment|people|staff
        - we .. got|were|been fined|cited|penalized|penalised|written-up|burned|breached
        - no|zero visibility|way-to|way-of
        - we|i|nobody|no-one can-not|can .. see|tell|track|keep-up|trust|find & not|nobody|no-one
        - by-hand|manually|manual|spreadsheet|re-key|rekey|retype|re-enter & <harm>|hour|every|forever|day
        - fall|slip through the cracks
        - keep me up|awake
        - can not .. afford|go-on|continue|keep-doing|go-through
      hints:
        - <harm>
        - by-hand|manually|manual|spreadsheet|excel|paper|whiteboard|legacy
        - problem|issue|trouble|frustrated|frustrating|hurt|worse|bad|angry|stress|hate|suffer
        - every-day|every-week|every-month|every-time|constantly|again|twice|keep|last-month|last-quarter|last-year
        - nobody|no-one|can-not|never
        - customer|client|auditor|regulator|staff|patient
      questions:
        - problem|pain|challenge|hurt|struggle|frustrate|broken|wrong|headache
        - why now
        - what ... prompt|drive|bring|made|trigger|going-on
        - how ... today|currently
      negative:
        - not .. a|that|really .. priority|urgent|pressing|big-deal|pain-point|painful|burning
        - we can live with
        - work|working .. fine|well-enough|okay & current|today|we-have|now|honestly|process|system
        - no .. urgency|rush|burning-platform|pressing-need
        - nice-to-have & this|project|more
        - nothing is .. broken|on-fire
      unless:
        - traffic|weather|parking|wifi|wi-fi|audio|camera|microphone|zoom|calendar|flight|commute|inbox|mute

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
      words:
        urge: push champion advocate fight lobby vouch sponsor pitch sell
      phrases:
        - i ... <urge> for|this|it|you|hard|internally
        - champion|advocate|cheerleader|biggest-fan|biggest-supporter
        - i ... make|made|build|write|present|draft|put-together .. case|business-case
        - go to bat
        - my neck|name|reputation|credibility ... out|on|behind
        - i ... get-you|put-you ... in-front-of|time-with|meeting-with|in-the-room|on-the-agenda
        - i ... recommend|recommended|back|backing you|your|this
        - i am .. sold|on-your-side|in-your-corner|behind-this|all-in
        - i want this to happen|work|succeed|go-through
        - i ... bring|get|won|talk ... on-board|on-side|onside|round|bought-in
        - <name> ... pushing|advocating|fighting|lobbying|championing for|this|it|hard
        - i ... told|convinced|briefed|persuaded ... you|your & only|best|should|want|choice|pick|need
      hints:
        - i will|have|already|am
        - internally|behind-the-scenes|between-us|between-you-and-me|off-the-record|heads-up
        - convince|persuade|<urge>|business-case|buy-in|ammunition|objection|recommend
        - cfo|ceo|coo|boss|leadership|exec|board|vp|committee
        - personally|myself|my-project|my-initiative|my-promotion
      questions:
        - would|could|can|will you ... champion|sponsor|introduce|push|back|support|case|recommend
      negative:
        - i am|will-be .. leaving|moving-on|stepping-down|stepping-back|moving-to-a & company|role|job|team|position|month|project|organization|organisation
        - my last day|week
        - has|have|had left .. company|business|organization|organisation|firm
        - no-longer .. with|at|involved|leading|work|own & <name>|i|she|he
        - i|she|he .. resigned|been-reassigned|taken-off|been-moved|overruled
        - i .. not ... stick-my-neck|push|advocate|champion|fight|go-to-bat|take-sides|lobby
        - i .. not|no .. have|much .. influence|pull|sway|clout
        - i am just|only .. messenger|gathering|collecting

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
        rival: vendor supplier provider competitor bidder option alternative tool solution platform product firm
      phrases:
        - also .. looking-at|talking-to|talking-with|evaluating|considering|speaking-to|speaking-with|trialing|trialling|piloting|reviewing|meeting-with .. <name>|<rival>|other|couple|two
        - other|another|competing|rival|two-other|three .. vendor|supplier|provider|bidder|bid|quote|finalist
        - competitor|competition|incumbent|bake-off|head-to-head & your|you|evaluate|quote|demo|pitch|offer|renew|also
        - build|building|develop|built ... in-house|ourselves|internally|our-own
        - do|doing nothing
        - status-quo|stay-with|stick-with|keep-what-we-have|staying-with|sticking-with
        - between you and <name>
        - you and|versus|vs|against <name> & shortlist|down-to|final|compare|left|running
        - quote|proposal|demo|bid|pricing|offer from <name>
        - <name> .. quoted|pitched|demoed|came-in|offered|is-offering|bid
        - shortlist|shortlisted|in-the-running|in-the-mix & <name>
      hints:
        - <rival>|incumbent
        - also|other|another|else|both|instead
        - <name>
        - compare|comparison|versus|cheaper|bundle|renew|renewal|quote|demo|evaluate|consider|looking-at
      questions:
        - who|anyone|anybody|what else & look|talk|consider|evaluate|running|mix|speak
        - other .. <rival>
        - competitor|competition|alternative|up-against|compare
      negative:
        - lean|leaning .. toward|towards|to .. <name>|them|other|incumbent|build|stay
        - <name>|they|incumbent is|are .. ahead|front-runner|frontrunner|favorite|favourite|preferred|in-the-lead|winning
        - decided|chosen|going|opted to go|stay|stick|renew|sign|build with|it & <name>|another|current|incumbent|in-house|ourselves|existing
        - we .. chose|selected|picked|signed-with|went-with|are-going-with <name>|another
        - you are .. behind|second|runner-up|trailing
        - prefer|prefers|favor|favour <name>|them|their|the-other
        - <name>|they|their ... cheaper|undercut|half-your|less-than-you|below-you|below-yours|for-free
      unless:
        - our competitor|competitors|competition
