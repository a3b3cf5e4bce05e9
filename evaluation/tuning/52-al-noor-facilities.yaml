# Invented deal. Model-written and model-labelled.
name: Al Noor Facilities
industry: Facilities management
people:
  khalid:
    name: Khalid Mansour
    email: khalid@al-noor-facilities.example
    side: buyer
  reena:
    name: Reena Thomas
    email: reena@al-noor-facilities.example
    side: buyer
  adam:
    name: Adam Pryce
    email: adam@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-12-01
  subject: Maintenance platform proposal
  passages:
  - by: reena
    text: 'Dear Mr. Adam,


      Greetings of the day. We acknowledge receipt of your proposal. Kindly resend the annexure, as pages 4 and 5 are appearing blank. Please be informed that our offices will remain closed for the National Day holidays and will resume on Monday. For the visit, you may take the metro to Business Bay and our driver will collect you from exit 2.


      Thanks and regards,

      Reena Thomas

      Contracts Administrator'
- id: e2
  kind: meeting
  at: 2026-12-09
  subject: Proposal review
  passages:
  - by: khalid
    text: Welcome, welcome. You will have tea, or Arabic coffee? Take a date, these are from my father's farm.
  - by: adam
    text: Coffee, thank you. They're excellent.
  - by: khalid
    text: So we have forty towers and two malls. Show me what the technician sees.
  - by: adam
    text: He scans the code on the chiller and gets its history and the checklist. With that we'd expect you to cut callouts by a quarter.
  - by: khalid
    text: Inshallah. It can do the photos before and after?
  - by: adam
    text: Yes, with the time stamped on them.
  - by: khalid
    text: I will tell you frankly, we tested three systems and yours came first by a distance, the other two have been informed. And the budget is mine, I do not need to go to the chairman for this amount, so consider it approved.
  - by: adam
    text: That's wonderful to hear. And the contract?
  - by: reena
    text: It is straightforward, sir, only a purchase order, maybe two days.
  - by: khalid
    text: You must stay for lunch. You like fish? There is a place by the old port with no menu, you just point.
- id: e3
  kind: email
  at: 2026-12-15
  subject: Vendor registration
  passages:
  - by: reena
    text: 'Dear Mr. Adam,


      Kindly disregard what I mentioned in the meeting about the timeline. As per our compliance department, we cannot issue any contract or LPO to a company without a local trade licence, and your registration has therefore been rejected. They have confirmed that no exemption will be given. Also, the brochure you left was appreciated by the team, and if you have five more copies please courier the same to our P.O. Box.


      Thanks and regards'
- id: e4
  kind: note
  at: 2026-12-16
  subject: Follow-up
  passages:
  - by: adam
    text: Ask finance whether our reseller in Abu Dhabi is still active. The brochures went out today. Khalid's son is applying to universities in Manchester and I promised to send a few notes on neighbourhoods, which I should do before the weekend. Expenses for the trip are in, apart from the taxi receipt that blew out of the window on the way to the airport.
- id: e5
  kind: email
  at: 2026-12-18
  subject: Brochures
  passages:
  - by: reena
    text: Dear Mr. Adam, the courier was received today in good condition. Mr. Khalid conveys his thanks for the notes regarding Manchester and is asking whether it truly rains every day, as his son is refusing to purchase a coat. Wishing you happy holidays.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: And the budget is mine, I do not need to go to the chairman for this amount, so consider it approved.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: red
    evidence:
    - event: e3
      quote: As per our compliance department, we cannot issue any contract or LPO to a company without a local trade licence, and your registration has therefore been rejected.
    - event: e3
      quote: They have confirmed that no exemption will be given.
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e2
      quote: I will tell you frankly, we tested three systems and yours came first by a distance, the other two have been informed.
