# Invented deal. Model-written and model-labelled.
name: Van Oord Bloemen
industry: Flower wholesale
people:
  joost:
    name: Joost Verhagen
    email: joost@van-oord-bloemen.example
    side: buyer
  femke:
    name: Femke Smit
    email: femke@van-oord-bloemen.example
    side: buyer
  alan:
    name: Alan Pruitt
    email: alan@vendor.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-10-06
  subject: Credit control software
  passages:
  - by: joost
    text: So, we start directly, yes? I have been up since four for the auction.
  - by: alan
    text: Of course. How many customers do you invoice?
  - by: joost
    text: Two thousand florists, in nine countries. Small amounts, every day.
  - by: femke
    text: They pay when they feel like it, and in May we had to go to the bank for an emergency loan just to pay our growers.
  - by: alan
    text: Here's the reminder sequence. It starts friendly and gets firmer.
  - by: joost
    text: The friendly one can go. Is it in French also?
  - by: alan
    text: French, German, Polish, whichever is on the customer record.
  - by: femke
    text: We are at 58 days outstanding and it has to be 40, that gives us 1.9 million euro back in cash.
  - by: alan
    text: And how do you two decide?
  - by: joost
    text: Very simple, Femke tests it for two weeks, on the 23rd we sit together with my brother, and the same afternoon you hear yes or no.
  - by: alan
    text: I like that. What's the beeping?
  - by: joost
    text: Trolleys. You get used to it. Femke, did the roses from Kenya come?
  - by: femke
    text: Half of them.
- id: e2
  kind: email
  at: 2026-10-13
  subject: Test feedback
  passages:
  - by: femke
    text: 'Hi Alan,


      Some remarks. The import took the comma as a thousands separator, so one florist in Ghent briefly owed us four million. I fixed it with the setting. The search is fast. The colour of the buttons is ugly, but that is personal. Can I attach the delivery note to a reminder automatically, or must that go by hand?


      Groet, Femke'
  - by: alan
    text: Automatically, as long as the file name contains the invoice number. I've passed on your view of the buttons, and our designer says that you're not the first.
- id: e3
  kind: email
  at: 2026-10-23
  subject: Outcome
  passages:
  - by: joost
    text: Alan, it is yes. I own the company with my brother, the money side is mine, and I have approved the 31,000 per year. Send the contract in Dutch or English, our accountant reads it Monday, and I sign Tuesday; we do not work with purchase orders. Do not plan the start in the week before All Saints, because then we ship chrysanthemums day and night and nobody will pick up the phone.
- id: e4
  kind: note
  at: 2026-10-23
  subject: Handover
  passages:
  - by: alan
    text: 'For onboarding: they start work very early and like calls at seven their time. Keep emails short. Their accounting system is an older local one, and the export runs each night to a shared folder. Joost sent a box of tulip bulbs to the office, which are in the kitchen for anyone with a garden and should go in before the frost.'
- id: e5
  kind: email
  at: 2026-10-26
  subject: Bulbs
  passages:
  - by: femke
    text: 'Alan, about the bulbs: point upwards, fifteen centimetres deep, and not next to each other like soldiers, because that looks stupid. If you have squirrels, put some chicken wire over it. Joost will certainly ask you for a photo in April.'
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: We are at 58 days outstanding and it has to be 40, that gives us 1.9 million euro back in cash.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e3
      quote: I own the company with my brother, the money side is mine, and I have approved the 31,000 per year.
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e1
      quote: Very simple, Femke tests it for two weeks, on the 23rd we sit together with my brother, and the same afternoon you hear yes or no.
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e3
      quote: Send the contract in Dutch or English, our accountant reads it Monday, and I sign Tuesday; we do not work with purchase orders.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: They pay when they feel like it, and in May we had to go to the bank for an emergency loan just to pay our growers.
  meddpicc_champion: null
  meddpicc_competition: null
