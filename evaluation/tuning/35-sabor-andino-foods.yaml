# Invented deal. Model-written and model-labelled.
name: Sabor Andino Foods
industry: Food manufacturing
people:
  camila:
    name: Camila Rojas
    email: camila@sabor-andino-foods.example
    side: buyer
  ernesto:
    name: Ernesto Paz
    email: ernesto@sabor-andino-foods.example
    side: buyer
  greg:
    name: Greg Lindqvist
    email: greg@vendor.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-07-06
  subject: Planning software call
  passages:
  - by: camila
    text: Greg, good morning, excuse the noise, they are celebrating a birthday here beside me.
  - by: greg
    text: Save me some cake. How many products do you plan each week?
  - by: camila
    text: Like three hundred, between sauces and the frozen line. The yellow pepper is the star, of course, it won the national championship of sauces two years.
  - by: greg
    text: And what would a good result look like?
  - by: camila
    text: Today we deliver complete 86 of each 100 orders, and the commitment with the directors is to arrive to 96 by March. The supermarkets are fining us every month for the incomplete deliveries, and one already took away our space in the shelf.
  - by: greg
    text: I'll show you the weekly view. Blue is forecast, grey is what you actually sold.
  - by: camila
    text: It can show in kilos and also in boxes? The plant thinks in kilos and commercial thinks in boxes.
  - by: greg
    text: There's a switch at the top.
  - by: camila
    text: Ah, perfect. And the holidays of Peru, it knows them?
  - by: greg
    text: They're built in, and you can add your own.
- id: e2
  kind: email
  at: 2026-07-14
  subject: Data files
  passages:
  - by: camila
    text: 'Hi Greg, I send you the sales of two years. The column F is the old product code, please ignore it. In January there is a strange week because we changed the warehouse and everything was registered on one same day.


      Yesterday I presented your solution by myself to Ernesto and to the plant managers, and I told them this is the one I want. I will keep insisting until he gives you a meeting. Greetings!'
- id: e3
  kind: meeting
  at: 2026-07-23
  subject: With finance
  passages:
  - by: ernesto
    text: I have only twenty minutes. Camila, you close the door please?
  - by: greg
    text: Thank you for the time. Camila tells me she's been leading this.
  - by: ernesto
    text: She is the engine, yes. But the approval of this investment corresponds to me, and I confirm you the funds are there. Your company has people in Lima?
  - by: greg
    text: In Bogota, with the same working hours. They'd fly in for the training.
  - by: ernesto
    text: Good. Our systems chief says he can program something similar in house, and I have not discarded that yet. Tell them not to come the last week of July, it is the national holidays and there are no hotels.
  - by: greg
    text: Noted. I'll send over a few dates in August, and the names of the two trainers.
  - by: ernesto
    text: Send to my assistant, she reads faster than me.
  - by: camila
    text: I will pass you her mail, Greg. And tell the trainers that for entering the plant they need closed shoes and no rings or watches, and if they have beard there is a little net for that also. We will give them a box of sauces for the trip.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: Today we deliver complete 86 of each 100 orders, and the commitment with the directors is to arrive to 96 by March.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e3
      quote: But the approval of this investment corresponds to me, and I confirm you the funds are there.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: The supermarkets are fining us every month for the incomplete deliveries, and one already took away our space in the shelf.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e2
      quote: Yesterday I presented your solution by myself to Ernesto and to the plant managers, and I told them this is the one I want.
    - event: e2
      quote: I will keep insisting until he gives you a meeting.
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e3
      quote: Our systems chief says he can program something similar in house, and I have not discarded that yet.
