# The phrases of each topic, written as docs/local-engine.md describes. A phrase names both a subject and what is
# said of it, because any one word turns up by chance in an hour of speech.
#   phrases    one is enough, unless it is denied or the classifier picks another topic
#   negative   bad news, unless it is denied or follows an "if"; the classifier must pick the topic or hear bad news
#   answers    as phrases, but only in reply to one of the questions
#   subjects   what the topic is about: the classifier is asked only of a sentence that has one
#   unless     none of the topic's phrases count in such a sentence

words:
  # An event with few of these is no sales conversation, and the classifier alone finds nothing in it.
  business: >-
    price pricing quote quotation proposal contract budget vendor supplier procurement purchase purchasing buy buying
    discount demo pilot trial customer client invoice renewal subscription licence license cfo ceo legal rollout
    onboarding sales revenue competitor business company agreement sign signed signature cost pay paid money dollars
    euros pounds finance director staff manager bid tender spend
  chief: >-
    cfo ceo coo cio cto cro cmo ciso vp svp evp president chief director founder owner chairman gm md controller
    treasurer boss superintendent provost dean bursar principal head-of managing-partner administrator executive
  body: >-
    committee board steering panel council leadership partners trustees exco directors governors execs executives
    executive-team exec-team management founders owners working-group subcommittee cabinet senate steering-group
    executive-group exec leadership-team management-team department-heads
  approve: >-
    approve authorize authorise sign-off signs-off signed-off sign-it-off signs-it-off sign-for green-light
    greenlight okays
  funds: budget money spend spending funds funding expenditure purchase investment capex expense
  decide: >-
    decide vote ratify make-the-call makes-the-call make-the-decision makes-the-decision make-a-decision
    final-decision go-or-no-go go-no-go make-up-our-minds yes-or-no take-the-decision final-choice final-selection
    sign-it-off
  when: >-
    <date> next-week next-month next-quarter this-week this-month this-quarter end-of month-end spring summer autumn
    the-fall new-year
  office: >-
    legal procurement purchasing counsel infosec lawyer solicitor attorney compliance contracts-team sourcing
    privacy-office data-protection privacy-officer contracts-people security-team accounts-payable company-secretary
  paper: >-
    contract agreement msa dpa baa sow terms paperwork purchase-order po redline addendum questionnaire requisition
    order-form mark-up markup clause statement-of-work signature
  vendor: vendor supplier provider bidder competitor finalist contender outfit
  product: solution platform product software app vendor supplier provider tool
  must: must has-to have-to needs-to need-to got-to shall
  ability: >-
    integrate integration sso saml single-sign-on offline api residency hosted on-premises on-prem encrypted
    encryption certified compliant soc hipaa gdpr iso audit-trail audit-log erp crm mobile tablet phone uptime
    plug-into talk-to work-with sync multilingual connector interface accessibility accuracy ease-of-use easy-to-use
    easy-for simple-to-use scale write-back export hosting-in data-centre data-center two-factor
  cut: cut reduce reduction lower halve shrink save saving shave recover trim eliminate
  lift: raise increase improve improvement lift boost uplift
  aim: >-
    target goal objective kpi aim business-case payback roi measured-on committed-to aiming-for aiming-to
    success-would success-is success-means
  sum: <money> thousand million
  period: >-
    a-day a-week a-month a-year a-quarter per-day per-week per-month per-year every-week every-month each-week
    each-month last-year last-quarter annually this-year
  measure: >-
    churn downtime overtime turnover margin conversion utilization utilisation scrap shrinkage retention attrition
    no-show win-rate revenue occupancy turnaround backlog waste returns cost claim invoice order ticket rework
    spoilage rejects handling-time wait-time response-time cycle-time cancellation complaint stockout saving
  client: >-
    customer client patient guest member tenant student resident shopper donor subscriber parent policyholder
    passenger retailer dealer auditor regulator grower applicant shipper visitor
  work: >-
    order invoice shipment delivery deal bid contract sale revenue audit inspection payroll claim stock inventory
    load deadline renewal lead booking appointment shift payment bill batch pallet truck record report schedule rota
    job product parts file paperwork application quote
  fault: >-
    lose miss fail late wrong error mistake delay backlog outage overdue rejected duplicate stuck slip lost broke
    break-down breakdown went-down crash missing incomplete unpaid ran-out short-staffed
  harm: >-
    fined penalty penalties lawsuit sued refund chargeback written-up wrote-us-up audit-finding wrote-off write-off
    complain complaint furious livid threaten on-notice burnt-out burned-out resigned stockout stocked-out spoiled
    fining quit on-probation formal-notice grievance turn-away turned-away cancel-on clawed-back impounded
    handed-in-their-notice took-away pulled-their lost-their-business screaming yelling angry
  by_hand: >-
    by-hand manual manually spreadsheet rekey re-key retype re-enter clipboard on-paper whiteboard copy-and-paste
  ordeal: >-
    nightmare mess painful drowning killing-us eating-us unsustainable chaos bleeding headache flying-blind buried
    drown killing crippling haemorrhaging hemorrhaging firefighting
  back: champion advocate lobby vouch fight push argue campaign pitch
  urge: >-
    make-the-case made-the-case making-the-case go-to-bat went-to-bat put-in-a-word stick-my-neck stuck-my-neck
    make-your-case argue-your-case argued-your-case fight-for speak-up-for talking-you-up stake-my put-my-name
    pitched-it
  step: >-
    pilot trial demo poc proof-of-concept shortlist reference-call reference-check evaluation rfp tender scoring bid
    proposal presentation recommendation
  then: then after afterwards followed-by once first finally
  vetting: >-
    due-diligence impact-assessment standstill credit-check supplier-portal vendor-portal supplier-registration
    vendor-registration vendor-onboarding supplier-onboarding vendor-approval approved-supplier approved-vendor
    insurance-certificate certificate-of-insurance w-9
  unit: percent hour minute day week point <money> thousand million
  staff: >-
    staff team people nurse driver engineer technician manager analyst operator clerk rep crew dispatcher employee
    agent
  alternative: >-
    do-nothing doing-nothing status-quo as-we-are as-they-are keep-what-we-have keep-doing-what leave-things
    leaving-things in-house another-hire open-source

metrics:
  subjects:
    - <number>|half|third|zero & <measure>|<aim>|<period>|<work>|<client>|<staff>|<sum>
    - <number>|half|third|zero & <cut>|<lift>|percent|hour|minute|day|week|number & we|our|us|i|my
    - roi|payback|savings|business-case|baseline
  phrases:
    - <cut> ... <number>|half .. percent|hour|minute|day|week|<sum> & <measure>|<period>|<aim>|we-want|i-want|we-need|i-need
    - <cut>|<lift> ... <measure>|time ... by|to|from .. <number>|half
    - our|my|the target|goal|objective|kpi is ... <number>|zero|half & percent|<sum>|<measure>|<cut>|<lift>
    - <number> ... and i|we|board want|need .. <number>|zero
    - cost-us|costing-us|lose|waste|overpay|wrote-off|write-off|dumped|threw-out ... <number> .. <sum>|percent|hour & we|us|our & <period>|<measure>
    - spend|spent|lose|waste|takes-us ... <number> .. hour|day <period>
    - <number> hours <period> & <by_hand>|chase|just|back
    - pay-for-itself|pays-for-itself|payback ... <number> month|year|week
    - <number> percent .. <cut>|<lift>|fewer|less|drop & <measure>|<client>|pilot|trial|we-want|i-want|we-need|i-need|target|goal
    - <aim> & <number> .. <unit> & <measure>|<period>|<cut>|<work>
    - cost-us|costing-us|we-lose|we-lost|we-waste|overpay|wrote-off|write-off|dumped .. <money> <number>
    - we|i|board want|need|like|have-to|aiming ... down-to|under|below|up-to|closer-to .. <number>|<money> & percent|hour|minute|<measure>|<period>|<work>
    - <number> ... <unit>|<measure> & we|i|board want|need|like it|that|this .. at|to|under|below|down .. <number>|<money>|zero|one
    - get|bring|getting ... down to .. <number> & <unit>|<measure> & <aim>|<measure>|<period>|<client>|<work>|worth
    - is|be|that-is worth ... <number> .. <sum> & <period>|to-us|to-me|each|every
    - <number> .. <sum>|hour <period> & <measure>|<fault>|<cut>|back|benefit|recover & we|our|us|i
    - from .. <number> ... to .. <number> & <unit>|<measure> & <aim>|<measure>|<client>|<work>|pilot|we-want|i-want|we-need|i-need
    - <number> ... ... and we|i|board|leadership want|need|expect ... <number>|<money>|zero|nil & <measure>|<period>|<work>|<client>|<staff>
    - i|we want ... down-to .. <number> day|week
    - get|bring|getting ... from .. <number> ... to .. <number> & <aim>|worth|<period>
    - <measure>|<work>|<client> ... <number> .. <unit> & we|i|site|board .. committed|target|goal|aiming
    - saving|savings|benefit ... <number> .. <sum> & <period>|<aim>|our|finance
  negative:
    - not .. believe|trust|accept|buy your|those|these .. savings|estimate|roi|projection
    - not .. believe|trust|accept|buy your .. numbers|figures
    - there-is|see|find|found no payback|saving|return|roi
    - business-case|roi|payback|savings .. not .. add-up|stack-up|hold-up|work|there
    - we-have never|not measured|quantified it|that|this
    - not|never ... target|figure|number|baseline & savings|quantify|business-case|roi
  questions:
    - measure|quantify|metric|kpi|baseline|target|success|add-up-to|come-to|cost-you|costing-you
    - put .. number|figure
  answers:
    - <number> .. percent|hour|<sum> & <period>|<measure>|<cut>|<lift>
  unless:
    - price|pricing|discount|quote|quoted|per-user|per-seat|your-slide|your-website|you-said|you-say|case-study
    - your other|reference <client>
    - set-aside|earmarked|budgeted|allocated .. <number>|<money>
    - your .. claims|promises

budget-holder:
  subjects:
    - <funds>|<approve>|approval|authority|signature|sign|yes|purse|cheque|pay-for-it|pay-for-this|<sum>|say|call|decision & <chief>|<body>|<name>|i|my|mine|me|she|he|her|his|our
  phrases:
    - <chief> ... <approve> & <funds>|anything|everything|this|it|<sum>|<paper>
    - <chief>|<body> .. has-to|have-to|needs-to|need-to|must .. <approve>|sign-it|sign-this|okay-it
    - i|she|he|<name> .. <approve> ... <funds>
    - my|her|his approval ... <funds>
    - i|she|he|<name> .. can .. <approve>|sign ... myself|alone|up-to|anything|herself|himself
    - i .. <approve> .. myself
    - need|require|get ... <chief>|<body> .. approval|sign-off|signature|blessing|okay
    - need|require|get .. approval|sign-off from|by .. <chief>|<body>|<name>
    - anything|everything over|above|under|below ... <number> & <approve>|approval|sign|signature|<chief>|<body>
    - the|has|have final|last|ultimate say|word|approval|sign-off|authority & <funds>|<chief>|i-have|mine|she|he|<name>
    - budget-holder|budget-owner|economic-buyer|purse-strings|signing-authority|spending-authority|delegated-authority
    - i-am|she-is|he-is|<name>-is|<chief>-is the .. decision-maker|approver
    - i|she|he|<name>|<chief>|who hold|own|control|release .. budget|funds|funding|spend|money
    - it-is|this-is|that-is|out-of|from|it-was my|her|his .. budget|cost-centre|cost-center
    - it-is|this-is|that-is my|her|his money
    - <name>|<chief> is budget|money & it-is|this-is|that-is|out-of
    - budget|funds|funding|money|sign-off .. belongs-to|sits-with|rests-with|is-with|is-mine|is-hers|is-his|lies-with
    - <chief> ... on-board|has-agreed|said-yes|signed-it & cfo|ceo|<funds>
    - not have the|any .. authority|sign-off & <approve>|<funds>|<chief>
    - who|one ... <approve>|release|sign|control|say-yes ... <funds>
    - <funds> is ... to spend|approve|allocate|authorise|authorize|release
    - it-is|this-is|that-is my|her|his call|decision & <funds>|<sum>|<chief>|buy|pay
    - i .. allocated|set-aside|earmarked|approved ... <funds>|<sum>
    - <funds>|<sum> ... rest-with|sit-with|down-to|up-to|go-to|decided-by|approved-by|authorised-by|authorized-by .. <chief>|<body>
    - <chief>|she|he .. has|holds the .. budget|authority|purse|chequebook|checkbook
    - write|sign|hold the cheque|check|wallet & who|she|he|<name>|<chief>
    - it-is|this-is|that-is my|her|his p-l|pocket|pot
    - decision-maker is .. <chief>|<name>|me
    - one|person with the budget|money|authority
  negative:
    - budget|spending|funding|funds|spend|capex ... frozen|freeze|been-pulled|been-cut|was-cut|was-pulled|withdrawn
    - froze|frozen|freeze|pulled|stop|stopped .. budget|spending|funding|spend
    - there-is|we-have|i-have no budget|funding
    - we|i do not have the|a|any budget|funding
    - <chief> ... said-no|turned-it-down|vetoed|rejected-it|declined|refused & <funds>|cfo|ceo|it
    - will-not|refused-to|refuses-to|not-going-to fund|pay-for|release .. it|this|funds|money|project
    - <funds> & she|he|<chief> said-no|has-declined|has-refused|turned-it-down|is-against|is-not-convinced|will-not-meet
    - authority|approval|budget ... taken-away|withdrawn|is-gone|overruled
  questions:
    - who ... sign|approve|budget|pay|fund|money
    - whose budget|money|call|decision
  answers:
    - that|it .. be .. our|my|the <chief>
    - that|it is|would-be me|mine|<name>|my-call|my-decision
    - <chief>|<name> sign|approve|decide
  unless:
    - our|their <client> ... <approve>|approval
    - not-know|no-idea|not-sure|not-tell-you who|whose
    - <approve>|approval .. invoice|timesheet|leave|expenses|claim|payment
    - invoice|timesheet|claim .. <approve>|approval

criteria:
  subjects:
    - <must>|<ability>|criteria|requirement|require|need|essential|matter|important|list|judge|score|weigh|rule|no-use|came-down-to|comes-down-to|test|care
  phrases:
    - must-haves|a-must-have|non-negotiable|not-negotiable|deal-breaker|dealbreaker|showstopper|hard-requirement|pass-or-fail
    - any|the|new|your .. <product> <must>
    - it <must> be .. simple|easy|secure|reliable ... for|to-use
    - it <must> ... it <must> & <client>|<work>|<product>|<ability>
    - we|i need|require|insist-on ... sso|saml|single-sign-on|soc|hipaa|on-premises|on-prem|data-residency|audit-trail|offline
    - we|i need|require|want|looking-for .. something|<product>|system that|which ... <ability>|<work>|<client>|easy|simple
    - <ability>|security|ease-of-use|adoption|reliability|price|cost ... is|are .. a-must|mandatory|essential|critical|a-requirement|top-priority|decisive
    - score|judge|evaluate|compare|mark|grade|rank .. <vendor>|you|bid|proposal|tender|everyone on|against
    - bid|proposal|tender|offer|<vendor> .. scored|judged|evaluated|marked|weighted
    - data <must> stay|remain|be-stored|reside|live in
    - if it|you .. not ... we|i .. not .. buy|consider|go-ahead|sign|recommend
    - it .. <must> handle|support|cope|survive|connect|work-on|work-without|run-on|work-for|print & our|<client>|<staff>|<work>
    - whatever|anything|whoever|whichever we pick|choose|buy|go-with|went-with|put-in|bring-in|select|take|end-up ... <must>|had-to
    - our|my|key|main|top|minimum|<number> requirements|requirement|priorities .. are|is|include|were & <ability>|<product>|price|support|<client>|our
    - mandatory|obligatory|indispensable|essential|vital|decisive|compulsory & <ability>|<product>|for-us & is|are
    - we|i .. will|going-to|are|am .. judge|score|evaluate|choose|select|compare|assess|grade .. on & <ability>|<product>|price|cost|things|how-well|offers
    - weighted|scoring|marks ... <number> percent|points & price|cost|quality
    - choose|pick|go-with|select|buy .. whichever|whoever|the-one-that|the-one-which
    - main|big|key|first|important thing ... <ability>|easy|simple|reliable & for-us|for-me|we|our|<staff>
    - insist on ... <ability>
    - it|this|system is|will|would <must> ... <ability>
    - it|this|system <must> ... <ability>
    - evaluation|selection|decision|buying|scoring criteria|criterion
    - our|my .. criteria|scorecard are|is|include|has
    - on our|my scorecard|checklist
    - matter-most|matters-most|most-important|comes-down-to|come-down-to|decide-it|care-most|deciding-factor & <ability>|<product>|price|cost|ease|security|reliability|for-us|to-us & we|us|i|me|our
    - we|i .. only consider|buy|look-at .. <product>|system
  negative:
    - you|yours|your-<product>|your-system .. not|fail|lack|fall-short & require|requirement|must|must-have|criteria|essential|mandatory|deal-breaker
    - you|yours|your-<product> scored .. lowest|last|poorly|badly
    - we|i .. need|must|require ... and|but you|yours .. not|only|can-not & <ability>
    - you|yours|your-<product>|your-app|your-system .. not .. meet|pass .. requirement|test|standard|criteria|bar
  questions:
    - criteria|requirement|must-have
    - how .. you choose|pick|compare|judge|evaluate
    - what ... matter|important|looking-for|need-to-see
  answers:
    - it <must>
    - <ability>|ease-of-use|reliability|security|accuracy & main|most|need|important|key|first|big
  unless:
    - you|i do not have|need to

decision-process:
  subjects:
    - <body>|<decide>|<step>|decision|choose|pick|select|yes|answer|on-hold|postpone|shelve|pause
  phrases:
    - <body> .. meet|meeting|agenda|review ... <when> & <decide>|decision|approve|approval|proposal|recommendation|present|this|it
    - go|take|bring|present|goes .. to|before the|our .. <body> & <when>|then|after|approval|<decide>|recommendation
    - goes to the ... meeting & <decide>|report|recommendation|proposal
    - <decide>|decision|selection|award|an-answer ... by|on|in|before|at .. <when> & will|expect|aim|plan|want|due|should|going-to|hope & <decide>|decision|<vendor>|<body>|proposal
    - choose|select|pick|name|chosen .. <vendor>|winner & <when>|then|after|will
    - then ... <chief>|<name>|he|she|we .. make the final decision|call
    - go-out-to|issue|run|running|put-out .. tender|rfp & <when>|will|have-to|then
    - <body> & <decide>|decision|choose|select|pick|approve|endorse|recommendation & <when>|<then>|<step>|agenda
    - <step> & <decide>|decision|choose|select|pick-one|winner|award & <then>|<when> & we|i|<chief>|<name>
    - <step> & <then> & go-to|goes-to|go-up-to|take-it-to|takes-it-to|present .. <body>|<chief>
    - we|i|<chief> will|would|should|expect-to|aim-to|plan-to|want-to|hope-to .. make-a-decision|make-the-decision|make-our-decision|make-up-our-minds|have-a-decision & <when>|week|month
    - yes-or-no|decision|answer from us ... <when>
    - agenda & <body> & <when> & it|this|proposal
    - our|the .. decision|buying|selection|approval process is|goes
  negative:
    - decision|evaluation|vote|selection|tender|rfp|procurement|purchase|project|initiative ... on-hold|shelved|postponed|paused|suspended|deferred|cancelled|canceled|called-off|parked|on-ice & is|been|was|are
    - put|putting this|it|everything|things|the-project|the-decision on hold|ice|the-back-burner
    - we|<body>|they .. shelved|postponed|paused|suspended|deferred|cancelled|called-off|halted the|this .. decision|evaluation|selection|tender|procurement|purchase|project
    - not see this|it moving-forward|going-ahead
    - decided not to proceed|move-forward|go-ahead
    - decision|vote .. slipped|pushed-back|pushed-out|been-pushed
    - <body>|<chief> ... deferred|postponed|shelved|tabled|dropped|parked|paused|stopped|put-off it|this|the-item|the-evaluation|the-project|the-decision
    - pulled|bumped|dropped|taken ... off|from .. agenda
    - no .. date|timeline & <decide>|decision|<body>|<step>
    - decisions|everything|whole-thing .. frozen|paused|on-hold & until|indefinitely|for-now|for-the-time
    - we .. not .. deciding|make-a-decision ... until|foreseeable|this-year
  questions:
    - how ... decide|decision|buy|bought
    - decision|buying|approval|evaluation process
  answers:
    - <decide>|decision|<body> & then|after|first|<when>

paperwork:
  subjects:
    - <office>|<paper>|<vetting>|security-review|security-form|purchase
  phrases:
    - <paper> ... to|through|with|by|from .. <office>
    - legal|procurement|purchasing|counsel|infosec|lawyer|attorney|solicitor ... take|need|usually|typically|allow ... week|day|month|fortnight
    - go|get|run ... through|past .. legal|procurement|purchasing|infosec|counsel
    - security|legal|compliance|privacy|vendor|supplier|risk|procurement review|assessment|questionnaire|onboarding|registration|audit & need|require|take|before|have-to|must|week|first|then|will
    - need|require|raise|cut|issue|sign ... purchase-order|po|dpa|baa|msa|w-9|certificate-of-insurance|insurance-certificate|data-processing-agreement|requisition
    - review|reviewing|redline|mark-up the|your contract|agreement|terms|msa & week|day|<office>|then|after
    - our legal|counsel|lawyer|attorney .. review|look
    - <paper> ... take .. <number>|a week|month|day
    - liability|indemnity|indemnification cap|clause & <office>|open|need|accept
    - <office> & <paper> & review|sign|need|read|mark|issue|raise|send|check|accept|approve|want|require|week|day|go|look|comments|queue
    - <vetting> & need|require|take|before|must|have-to|week|day|<paper>|<office>|complete
    - on|use our own|standard paper|template|contract
    - legal|procurement|purchasing|counsel|infosec will|would|has-to|have-to|needs-to|need-to|wants-to|must .. review|look|see|approve|sign|involved|check
    - <paper> & e-signature|docusign|wet-ink|countersign|signatory & <then>|send|goes|need
  negative:
    - <office> ... rejected|blocked|refused|bounced|objected|will-not-accept|will-not-sign|can-not-accept|backed-up|will-not-go
    - <paper> ... stuck|deadlocked|blocked|unacceptable|stalled & <office>|terms|clause
    - can-not|will-not sign|accept your|the agreement|terms|msa & <office>|clause|liability|indemnity|law|as-written
    - you|your .. failed|did-not-pass .. security|vendor|compliance review|assessment
    - <office> ... vetoed|turned-down|thrown-out|suspended|cancelled|failed-you|will-not-release|will-not-allow & <paper>|<vendor>|<vetting>|you|your
    - <vetting>|registration ... rejected|refused|halted & your
  questions:
    - legal|procurement|purchasing|paperwork|contracting|signature
  answers:
    - <office> & review|week|day|sign|look
  unless:
    - their contract|agreement|terms|paper & prefer|chose|instead

pain:
  subjects:
    - <client>|<work>|<staff>|<harm>|<by_hand>|<ordeal>|<measure>|<sum>
    - <fault> & we|our|us|my
  phrases:
    - biggest|main|real|big|major pain|headache|frustration|pain-point
    - biggest|main|real|big|major problem|challenge|issue ... is & <client>|<work>|<by_hand>|visibility|staff|team
    - we|our-team|my-team|staff ... struggle|struggling|drowning|wrestling-with|flying-blind|buried|bleeding & <client>|<work>|<by_hand>|we-are|we-have-been
    - killing-us|eating-us|hurting-us|costing-us|cost-us & <client>|<work>|<measure>|<by_hand>|<fault>
    - we .. lost|losing|missed|missing|failed|keep-losing|keep-missing|lose|miss ... <client>|<work>|business
    - we|us|our ... <harm> & <client>|<work>|<fault>|auditor|regulator|because|last
    - <client>|auditor|regulator ... <harm>|angry|walked|cancelled|leaving & because|over|about|<fault>|our|us
    - <work> ... late|wrong|lost|missed|stuck|pile-up|piling-up|fall-through|slip-through|go-missing|going-cold & we|our|<client> & keep|every|always|constantly|because|half|often|so|<harm>
    - <by_hand> & <ordeal>|<fault>|forever|all-day|too-much-time|all-afternoon & <client>|<work>|team|staff|month|week|spreadsheet
    - spend|spent|waste ... hours|days|all-day|all-afternoon|half|too-much-time|evenings|weekends ... <by_hand>|chasing|reconciling|keying|hunting|copying|fixing
    - <ordeal> ... <client>|<work>|<measure> & we|our|us|my
    - <client>|<work>|<measure> ... <ordeal> & we|our|us|my
    - nobody|no-one .. knew|noticed|saw|caught|found-out ... until|till & <client>|<work>|<fault>|<harm>|we
    - only found-out|find-out|noticed|discover|discovered when|because|after & <client>|<work>|<fault>|<harm>
    - we .. no|zero|lack|not-have|not-get .. visibility|insight
    - we|i can not track|see|tell|prove|trust ... <client>|<work>|channel|pipeline|spend
    - we .. threw-out|threw-away|dumped|scrapped|overpaid|double-booked|double-paid ... <client>|<work>|product|whole|<sum>
    - we paid ... twice|<number>-times
    - our .. biggest|main|real|big|major|number-one|core problem|pain|challenge|headache|issue|frustration|bottleneck
    - <harm> & <fault>|<by_hand>|<ordeal>|because|over-it & <client>|<work>|<staff> & we|our|us|my|i
    - we had to .. cancel|refund|turn|pay|scrap|throw|redo|close|send & because|<fault> & <client>|<work>|<staff>
    - <staff> & <by_hand>|chasing|keying|typing|copying & all-day|all-afternoon|hours|evenings|weekends|midnight|every-day|every-morning|half & my|our
    - <ordeal> & <by_hand>|<fault> & <staff>|<work>|<client>
    - problem|trouble|issue|challenge is .. we|our .. not|no|keep|lose|miss & <client>|<work>|<staff>
    - we missed|lost|wasted|overpaid <money> <number> & <period>|because
  negative:
    - this|it is not .. priority & for|us|now|year|quarter|this-is
    - not .. convinced|think|sure .. we have a|any .. problem
    - we can live with ... current|what-we-have|the-way|as-it-is|spreadsheet
    - current|existing|old .. system|process|approach|setup|way works|is-working .. fine|well-enough|okay
    - solution looking for a problem
    - not|no .. problem|issue for us & really|honestly|anymore|any-more|just & <work>|<measure>
  questions:
    - what|where ... problem|pain|challenge|hurt|struggle|frustrate|break|wrong|headache
    - why now|change
    - what ... prompt|driving|brought|brings|made-you|got-you|trigger
  answers:
    - <fault>|<harm>|<ordeal>|<by_hand> & <client>|<work>|<measure>|team|staff
  unless:
    - if|unless|used-to|your-<product>|your-demo|your-system|your-email
    - sorry|apologies
    - we|i want|need|aim|hope to <cut>
    - gone-away|no-longer|solved|sorted|fixed-it|your-favour|your-favor|committed

champion:
  subjects:
    - <chief>|<body>|<back>|<urge>|internally|you|your|this|them|everyone|<name> & i|she|he|<name>
  phrases:
    - i ... <back>|sell|sold|selling ... internally|<chief>|<body>|upstairs & this|it|you|your
    - i ... <back>|rooting .. for this|you|it|your|yours & will|been|am|going-to|keep|have
    - i ... <urge>
    - help|let|for me .. sell|pitch|<urge> ... internally|<chief>|<body>
    - i will|am-going-to|have|am .. champion|recommend|recommending|recommended|sponsor|championing .. this|you|yours|we-go|we-buy|we-do-this|we-move
    - i ... recommend|recommended|told|telling ... <chief>|<body>|everyone & you|yours|should-buy|the-one|top-pick|go-with
    - i ... convince|persuade|won-over|win-over|talked-round|brought-round|lobby ... <chief>|<body>|manager|heads|finance|colleagues|sceptics|skeptics
    - i .. wrote|written|built|drafted|presented|present|presenting|submitted|put-together|writing|building ... business-case|internal-proposal|the-case
    - i .. wrote|written|drafted ... why ... should buy|choose|go
    - i will|am-going-to|am .. take|bring|present|walk this|it|your .. to|into .. <chief>|<body> & myself|personally|push|recommend
    - my name|reputation|neck|credibility .. on|behind this|it|the-line
    - your .. champion|advocate|supporter|sponsor|cheerleader
    - she|he|<name> ... championing|lobbying|advocating|went-to-bat|pushing-for|selling & for-you|for-this|for-it|internally
    - i .. talked|got|brought ... into-backing|to-back|on-side|on-board|behind-it|behind-this & <staff>|<chief>|<body>|heads|them
    - i .. presented|pitched|showed|took|walked|sold ... your|this|it ... <chief>|<body> & myself|personally|told-them|hard|want|recommend
    - she|he|<name> has|is .. selling|pushing|championing|talking this|it|you .. to|up|internally|around|with & <chief>|<body>|<staff>|everyone|every|internally
    - i will|am-going-to .. mention|raise|bring|put ... <chief>|<body> & like-it|i-like|good-word|in-favour|in-favor|support
    - i will|am-going-to keep pushing|insisting|pressing|nagging|the-pressure
    - i ... and <urge>
    - i will|have|am-going-to|can .. get|got you .. meeting|time|in-front ... <chief>|<body>
    - i ... support|backing|promote|promoting your <product>|proposal|bid
    - i ... driving|leading|pushing|owning this internally
    - in your corner
    - i ... argue|argued|arguing|lobbied|fought for you|<name> & <body>|<chief>|internally|agenda|forum
  negative:
    - i .. leaving|leave the-company|the-business|the-firm|my-role|the-organization|the-organisation
    - has left the company|business|firm
    - is|be my last day here|at|with
    - i ... handed-in-my-notice|resigned|taken-a-job|accepted-a-job|taken-a-new-job
    - i ... not|no-longer ... keep-pushing|champion|advocate|push-for|push-this|put-my-name|sell-it-internally|sponsor
    - nobody|no-one ... pushing-for|championing|sponsor|backing|picking-it-up|taking-it-over & here|this|it
    - i ... leave|leaving <name> ... <when>|end-of & nobody|no-one|successor|replacement|role|job
    - i .. done|stopped|finished|given-up fighting|pushing|arguing
    - i .. taken|moved off the project
    - you have|do-not-have no|a .. advocate|champion|supporter|sponsor & no|not
    - your .. champion|advocate|supporter|sponsor & left|leaving|moved|no-longer|gone
  questions:
    - would|could|can|will you ... champion|sponsor|push|back|recommend
  answers:
    - i will ... <chief>|<body>
  unless:
    - not push|champion|advocate ... while|until|unless
    - recommend you send|bring|talk|speak|call|ask|keep|put|use|start|wait
    - not have the authority

competition:
  subjects:
    - <vendor>|<outsider>|<alternative>|theirs|ourselves|themselves|itself|incumbent|option|cheaper
    - their|other|else & you|your|yours|price|<product>|company
  phrases:
    - we|i .. also ... evaluating|considering|trialling|trialing|piloting|talking-to|talking-with|speaking-to|speaking-with|looking-at|seeing|testing <outsider> & evaluating|considering|trialling|trialing|piloting|we-are|we-have
    - we ... evaluating|considering|trialling|looking-at|looked-at|talking-to|talked-to|spoken-to|demo-from|demo-with <outsider> & as-well|too|<product>|<vendor>|their|alongside
    - evaluating|considering|comparing|talking|talked|speaking|spoken|looking|looked|quotes|bids|demos ... other|another|<number>|several|few|couple .. <vendor>|solution|companies|firms
    - other|another|<number>|several .. <vendor> & shortlist|running|left|quote|bid|pitch|demo|proposal|offer|cheaper|price
    - quote|bid|proposal|offer|price|pricing from <outsider>|another|a-competitor|the-incumbent
    - <outsider>|they came-in|come-in ... at|under|lower|cheaper|below & <number>|<sum>|than
    - between|down-to|shortlist-is|it-is you and|or & <outsider>|other|another|we
    - you are one of .. <number> & <vendor>|looking|talking|considering|shortlist|left
    - you are the only .. <vendor>|ones|one|company & left|talking|looking|considering|running
    - cheaper|pricier|expensive|higher|lower|less than you|yours|<outsider> & price|quote|cheaper|expensive|pricier|significantly|cost
    - build|built|develop|make|building it|this|that|something|one|our-own .. in-house|ourselves|themselves|internally & could|might|option|want|think|propose|proposal|consider|alternative|instead
    - incumbent|current-<vendor>|existing-<vendor> & offer|pitch|quote|module|renew|bid|keep-us|discount|add-on
    - chose|chosen|picked|selected you|<name> over <outsider>|them|the-other
    - in-the-running|in-the-race|horse-race|shopping-around|on-the-shortlist|up-against & <outsider>|<vendor>|you|we-are
    - <alternative> & option|alternative|possibility|competition|ruled-out|or-we|on-the-table|could-simply|could-just|should-just
    - <outsider>|they|competitor .. quoted|quoting & us|<sum>|<number>
    - <outsider> is|are|has|have .. bidding|pitching|tendering|quoted|undercut-you|made-an-offer|sent-a-proposal
    - we .. not .. talking|talked|looking|looked|spoken|speaking to|at|with anyone-else|anybody-else|any-other
    - no other <vendor>
    - could|can|might ... build|make|program|develop|stand-up ... something-similar|the-same-thing|that-ourselves|it-ourselves|it-themselves|our-own & in-house|<staff>|developer|it-team|head-office|open-source
    - <outsider>|<vendor> .. has|have|offers|sells ... module|add-on|something-similar|something-like-this|similar-product & too|also|as-well|already|our
    - we .. seeing|meeting|met|saw|seen|tried|tested|demoed <outsider> & as-well|too|also & demo|<product>|<vendor>|pitch|price|trial|their
    - you|yours .. only ones|one|<vendor> left|still|remaining
    - leaves|makes you .. preferred|only .. <vendor>|option
    - <outsider> .. in-the-mix|came-in-to-pitch|also-pitched|also-quoted
    - demo|pitch|trial from|with .. competitor|<outsider> & as-well|too|also|competitor|last-week
    - their|rival .. price|bid|quote|offer & lower|higher|cheaper|yours|your
    - ahead-of|better-than|prefer-you-to|against <outsider> & you|your|yours & came-out|compare|scored|prefer|weigh
    - we|i .. trialling|trialing|piloting|evaluating <outsider>
    - other|another company|firm|party ... in-the-running|submitted|quote|bid|tender
    - what else is out there
  negative:
    - we|they|<body>|<chief> .. decided|chosen|going|elected|opted to go|sign|proceed|move-forward|stay|stick|renew with <outsider>|another|a-different|a-competitor|someone-else|somebody-else|the-other|our-current|our-existing|the-incumbent
    - we|they|<body>|<chief> .. gone|went|going|signed|renewed|staying|sticking with another-<vendor>|a-different-<vendor>|a-competitor|someone-else|somebody-else|the-other-<vendor>|our-current|our-existing|the-incumbent
    - we-have|we-are|we .. gone|going|signed with <outsider>
    - we-have|<body>-has .. chosen|selected|picked <outsider>|another|a-different
    - awarded ... to <outsider>|another|a-different
    - lean|leaning toward|towards|to <outsider>|them|the-other|the-incumbent|building
    - <chief>|<body>|team .. prefer|favour|favor <outsider>|them|the-other|theirs
    - you are .. second|runner-up|trailing|behind & <vendor>|currently|place|moment|now|<outsider>
    - <outsider>|other-<vendor> is|are .. ahead|front-runner|frontrunner|favourite|favorite|in-the-lead & of-you|front-runner|frontrunner|<vendor>|price|score|lead
    - decided|going to build it|this .. in-house|ourselves|internally
    - your bid|proposal|tender was|has-been unsuccessful|not-successful
    - we will|are-going-to|have-decided-to .. stay|stick|carry-on|renew|continue with ... what-we-have|current|existing|as-always|always-have|<vendor>|spreadsheet
    - she|he prefers <outsider> & contract|<vendor>|<product>|you|yours|used
  questions:
    - who|anyone|anybody else & look|talk|consider|evaluate|running|mix|speak
    - other .. <vendor>|option|tool|solution
    - competitor|competition|alternative|up-against
  answers:
    - look|talk|spoke|demo|quote|evaluate|consider|saw|seen|trial ... <outsider>
  unless:
    - our .. competitor|competition
    - <client> .. went|gone|going|signed|switched|moved with|to
    - with <outsider> .. tier|package|plan|option|edition
    - than you think|would|expect|said|quoted
