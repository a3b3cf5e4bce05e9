# Invented deal. Model-written and model-labelled.
name: Mango Lane Stores, demand forecasting
industry: Grocery retail
people:
  priyanka:
    name: Priyanka Nair
    email: priyanka@mangolane.example
    side: buyer
  rohit:
    name: Rohit Menon
    email: rohit@mangolane.example
    side: buyer
  tom:
    name: Tom Adeyemi
    email: tom@shelfsense.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-08-03
  subject: 'Re: Good to meet you at the expo'
  passages:
  - by: priyanka
    text: 'Dear Tom,


      Thanks for the mail and for the steel bottle, which my son has already taken. We are 64 stores across Kerala
      and Tamil Nadu, with two warehouses. Kindly share a deck and a few slots for next week, preferably after 3
      pm IST. I will loop in Rohit from our side.


      Regards,

      Priyanka Nair

      Chief Transformation Officer'
- id: e2
  kind: meeting
  at: 2026-08-12
  subject: Introductory call
  passages:
  - by: tom
    text: Is it still raining there? I can hear something.
  - by: rohit
    text: That is the generator, actually. Power went just now. Please carry on.
  - by: tom
    text: Sure. So we forecast by store and item, every night. Customers cut waste by thirty percent on average.
      I imagine waste is a huge headache for you?
  - by: rohit
    text: Some greens and all do get thrown, it's a bit of a bother, but whether it is worse than normal I can't
      really say.
  - by: tom
    text: And Priyanka, you'd be the one signing this off?
  - by: priyanka
    text: No no, the designation is grand but I hold no purse. Most probably it would be someone from the promoter
      family, which of the brothers I am not sure.
  - by: tom
    text: Okay. Let me show the screen. This is bananas in one store.
  - by: rohit
    text: Which banana? We keep nine varieties.
  - by: tom
    text: Ha, each would get its own line.
  - by: rohit
    text: And festivals? Onam moves every year, it's not like your Christmas.
  - by: tom
    text: There's a calendar that you can edit, and it learns the run-up from past years.
  - by: priyanka
    text: Suppose, just for argument, we had five hundred stores some day, would the screen become slow?
  - by: tom
    text: No, the largest we run is about two thousand.
  - by: rohit
    text: Can it export to Excel? And the Malayalam item names, do they come properly or as boxes?
  - by: tom
    text: They should come through properly, but send me a few and I'll try it.
- id: e3
  kind: note
  at: 2026-08-12
  subject: After the call
  passages:
  - by: tom
    text: Friendly call, bad line. Nine kinds of banana. Need to test Malayalam characters in the export and find
      a case study from a hot country. My own back-of-envelope says two crore a year in savings, which I have not
      shown them. Rohit prefers messages to calls.
- id: e4
  kind: email
  at: 2026-08-17
  subject: Slots
  passages:
  - by: priyanka
    text: 'Dear Tom, kindly excuse me from the follow-up, as I am travelling to Coimbatore for a store opening and
      the ribbon will not cut itself. The case study you shared was an interesting read, though that chain seems
      to sell mostly cheese. One doubt: does the mobile app work on tablets also? And if you are coming to Kochi
      any time, avoid the bypass in the evening.'
- id: e5
  kind: email
  at: 2026-08-25
  subject: Item names
  passages:
  - by: rohit
    text: 'Hi Tom,


      PFA fifty item names as discussed. Sorry for the delay, we were all on the shop floor for the season. One
      view internally is that the store managers'' own judgement is working well enough and we could simply carry
      on as we are, though nothing is concluded. The recording link you sent has expired, so please do the needful.
      Also, the deck has our name as Mango Line on slide 2.


      Our office is closed from Wednesday to Friday.


      Thanks and regards,

      Rohit Menon

      Category Planning


      Please consider the environment and save paper before printing this mail.'
- id: e6
  kind: email
  at: 2026-08-26
  subject: 'Re: Item names'
  passages:
  - by: tom
    text: Hi Rohit, all fifty names came through correctly, and a screenshot is attached. Here is a fresh link that
      lasts thirty days. Apologies for the slide, which is now corrected. Happy Onam to you and the team.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e2
      quote: Most probably it would be someone from the promoter family, which of the brothers I am not sure.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: yellow
    evidence:
    - event: e2
      quote: Some greens and all do get thrown, it's a bit of a bother, but whether it is worse than normal I can't
        really say.
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e5
      quote: One view internally is that the store managers' own judgement is working well enough and we could simply
        carry on as we are, though nothing is concluded.
