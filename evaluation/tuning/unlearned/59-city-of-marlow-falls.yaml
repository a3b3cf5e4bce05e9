# Invented deal. Model-written and model-labelled.
name: City of Marlow Falls
industry: Local government
people:
  hank:
    name: Hank Dubois
    email: hank@city-of-marlow-falls.example
    side: buyer
  yolanda:
    name: Yolanda Price
    email: yolanda@city-of-marlow-falls.example
    side: buyer
  tess:
    name: Tess Romero
    email: tess@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-02-02
  subject: Permit software
  passages:
  - by: yolanda
    text: 'Ms. Romero,


      The Building Division can meet February 11 at 9:00 in the annex. The meters on Court Street take quarters only. For background I have attached our public handout, which explains the approval process and review criteria for decks, fences and accessory dwellings. It is somewhat out of date regarding chickens.


      Yolanda Price

      Permit Center Supervisor'
- id: e2
  kind: meeting
  at: 2026-02-11
  subject: Annex meeting
  passages:
  - by: hank
    text: We've got the room till ten, then it's the tree commission.
  - by: tess
    text: I'll be quick. An applicant uploads plans here, and each reviewer marks up the same copy.
  - by: hank
    text: Fire too? Fire likes their own copy.
  - by: tess
    text: Fire too. They can have their own color.
  - by: yolanda
    text: Contractors wait four months for a simple permit, they scream at my counter staff, and I have two people out on stress leave.
  - by: tess
    text: I'm sorry. If we could get that to thirty days, would that be the target?
  - by: hank
    text: I'm not going to give you a target, the city doesn't track turnaround and the manager has told us not to commit to numbers.
  - by: tess
    text: Okay. And funding?
  - by: hank
    text: There isn't any, council struck it from the budget and no one in this building has authority to put it back.
  - by: yolanda
    text: Can people pay by card on there?
  - by: tess
    text: Card or bank transfer, and the receipt is automatic.
  - by: yolanda
    text: That's nice. We have a stamp.
  - by: hank
    text: Here come the tree people. Watch the cord on your way out.
- id: e3
  kind: email
  at: 2026-02-24
  subject: Cooperative contract
  passages:
  - by: tess
    text: Hank, many cities buy from us through the state cooperative contract, which avoids a tender and takes about two weeks. I've attached the details in case that's useful down the road, along with a list of grant programs.
  - by: hank
    text: Received. I will put it in the file. You asked about the old photograph in the hallway; that is the 1936 flood, and the man in the rowboat was the building inspector at the time. The historical society sells prints. They are open Saturdays from ten to two, or whenever Mrs. Abbott feels like it.
- id: e4
  kind: email
  at: 2026-03-09
  subject: Newsletter
  passages:
  - by: yolanda
    text: Tess, would you please switch your newsletter to my new address, shown above? The city changed domains over the weekend and the old one stops forwarding in April. I did enjoy the article about the town that put its inspectors on electric bikes, although with our hills I can't see Hank going for it.
  - by: tess
    text: Done. I'd pay good money to see that, though. Hope the chickens handout gets its update soon.
  - by: yolanda
    text: Got the confirmation, thanks. The chickens are with the planning commission, who have now spent three evenings on the definition of a rooster. If you ever come through in August, the county fair is worth a stop for the pie tent alone.
labels:
  meddpicc_metrics:
    signal: red
    evidence:
    - event: e2
      quote: I'm not going to give you a target, the city doesn't track turnaround and the manager has told us not to commit to numbers.
  meddpicc_economic_buyer:
    signal: red
    evidence:
    - event: e2
      quote: There isn't any, council struck it from the budget and no one in this building has authority to put it back.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Contractors wait four months for a simple permit, they scream at my counter staff, and I have two people out on stress leave.
  meddpicc_champion: null
  meddpicc_competition: null
