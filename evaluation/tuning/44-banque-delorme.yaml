# Invented deal. Model-written and model-labelled.
name: Banque Delorme
industry: Banking
people:
  aurelie:
    name: Aurelie Perrin
    email: aurelie@banque-delorme.example
    side: buyer
  thierry:
    name: Thierry Gaspard
    email: thierry@banque-delorme.example
    side: buyer
  marcus:
    name: Marcus Hale
    email: marcus@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-01-15
  subject: Screening solution
  passages:
  - by: aurelie
    text: 'Dear Mr Hale,


      Following our exchange, I confirm the workshop of the 27th at our seat in Lyon. Please present yourself with an identity document. The room has a screen but guests have no access to the network, so foresee your own connection. We will be four, perhaps five if my colleague from Geneva finds a train.


      Cordially,

      Aurelie Perrin

      Compliance Projects

      Banque Delorme is authorised and regulated. Only persons holding a delegation of signature may bind the bank.'
- id: e2
  kind: meeting
  at: 2026-01-27
  subject: Workshop
  passages:
  - by: thierry
    text: You found easily? The taxis always go to the other building.
  - by: marcus
    text: I did go to the other building, but only briefly. Shall we start with your alerts?
  - by: aurelie
    text: My analysts drown in false alerts, and the supervisor has given us a formal notice to clear the backlog before the end of the year. We close 9,000 per month by hand, and the objective written in our remediation plan is 3,000 maximum.
  - by: marcus
    text: Here's the same name spelled six ways. You can see how it groups them.
  - by: thierry
    text: And with Arabic names, or Cyrillic?
  - by: marcus
    text: It matches on the original script as well.
  - by: thierry
    text: We will retain the solution whose every score can be explained to an inspector, and which runs in our own data centre. The price comes only after.
  - by: marcus
    text: We can do both. Thierry, as Deputy Director General, you'd be the sponsor with the budget, yes?
  - by: thierry
    text: You are kind. Aurelie, is there still coffee in that thing?
  - by: aurelie
    text: It is empty, I will call someone. Continue, Mr Hale, you were on the screen with the little flags.
- id: e3
  kind: email
  at: 2026-02-09
  subject: Supplier onboarding
  passages:
  - by: aurelie
    text: 'Dear Mr Hale,


      The contract must pass by our outsourcing risk assessment and then by the legal department, but I am unable to tell you the delay, it has been two months for some and eight for others. In the meantime, could you indicate whether the user guide exists in French, and if the list updates arrive during the night or during the day? Our batch runs at two in the morning and the operators like to know what else is moving.


      Cordially'
- id: e4
  kind: email
  at: 2026-02-10
  subject: 'Re: Supplier onboarding'
  passages:
  - by: marcus
    text: The guide is attached in French. Lists refresh every four hours, but you can pin the update to a time of your choosing. I have also included the slides, minus the one with the typing error that your colleague so gently pointed out. Thank you again for the restaurant recommendation; I had the quenelles, and then I had a long walk.
  - by: aurelie
    text: Thank you for the guide. I have remarked that the chapter on the decision tree still has its pictures in English, which is not grave, and that the link on page twelve leads to an empty page. For the quenelles, the walk is obligatory.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: We close 9,000 per month by hand, and the objective written in our remediation plan is 3,000 maximum.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: We will retain the solution whose every score can be explained to an inspector, and which runs in our own data centre.
    - event: e2
      quote: The price comes only after.
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e3
      quote: The contract must pass by our outsourcing risk assessment and then by the legal department, but I am unable to tell you the delay, it has been two months for some and eight for others.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: My analysts drown in false alerts, and the supervisor has given us a formal notice to clear the backlog before the end of the year.
  meddpicc_champion: null
  meddpicc_competition: null
