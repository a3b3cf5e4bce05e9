# Invented deal. Model-written and model-labelled.
name: Rede Boa Compra
industry: Grocery retail
people:
  thiago:
    name: Thiago Moura
    email: thiago@rede-boa-compra.example
    side: buyer
  renata:
    name: Renata Alves
    email: renata@rede-boa-compra.example
    side: buyer
  kate:
    name: Kate Dolan
    email: kate@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-08-04
  subject: Electronic shelf labels
  passages:
  - by: thiago
    text: Hi Kate, all good? The demo labels were released from customs finally, after three weeks. We installed in the Campinas store, in the aisle of coffee and biscuits. The children like to press them. I send photos in attachment, sorry for my finger in some. Hugs, Thiago
- id: e2
  kind: meeting
  at: 2026-08-12
  subject: Pilot check-in
  passages:
  - by: kate
    text: The photos were great. How are the store staff finding it?
  - by: thiago
    text: They are loving. Because today the paper process is a nightmare, the price in the shelf is one and in the cashier is another, and the consumer agency already fined us four times.
  - by: renata
    text: Kate, a doubt, in the freezer it works?
  - by: kate
    text: There's a freezer model, good to minus twenty-five.
  - by: renata
    text: And if somebody steals?
  - by: kate
    text: It's useless outside of the store, but people do take the odd one.
  - by: renata
    text: Well, in our comparison what weighs more is battery of minimum seven years, then the speed to update a whole store, and third the local warranty.
  - by: kate
    text: We're strong on all of them. Who else is in the comparison?
  - by: renata
    text: There was a Chinese supplier, Hanlo, but their labels failed in the test and we eliminated, so you are alone in the final.
  - by: thiago
    text: And I am doing campaign for you here inside, I already took three directors to the store in my own car to see.
  - by: kate
    text: That's really kind, Thiago.
  - by: thiago
    text: It is nothing. Only the traffic, two hours each time. You watched the game yesterday? No, of course, for you it was the middle of the night.
- id: e3
  kind: email
  at: 2026-08-20
  subject: Next steps
  passages:
  - by: renata
    text: 'Dear Kate,


      The pilot ends on 15 September, operations presents the result to the executive committee on the 22nd, and in that same meeting they hit the hammer. For the presentation we would like some images in high resolution and the logo with transparent background. Please note that 7 September is holiday here and the office will not work, although the stores open normally.


      Att.,

      Renata Alves'
- id: e4
  kind: email
  at: 2026-08-21
  subject: Images
  passages:
  - by: kate
    text: Renata, the images and logo are in the folder linked below. I've added a short clip of a whole aisle changing at once, which is fun to watch. Thiago, the spare rails that you asked for ship tomorrow, and this time I've put the tariff code on the outside of the box in very large letters.
  - by: thiago
    text: Thank you Kate! Let us pray for the customs. I will be on vacation some days in the beach but with the phone.
  - by: renata
    text: Images received, thank you. The clip has a music that our mail system did not like, but I managed to open at home. If you have a version without sound it is better, because the speakers of our auditorium are terrible.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: Well, in our comparison what weighs more is battery of minimum seven years, then the speed to update a whole store, and third the local warranty.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e3
      quote: The pilot ends on 15 September, operations presents the result to the executive committee on the 22nd, and in that same meeting they hit the hammer.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Because today the paper process is a nightmare, the price in the shelf is one and in the cashier is another, and the consumer agency already fined us four times.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e2
      quote: And I am doing campaign for you here inside, I already took three directors to the store in my own car to see.
  meddpicc_competition:
    signal: green
    evidence:
    - event: e2
      quote: There was a Chinese supplier, Hanlo, but their labels failed in the test and we eliminated, so you are alone in the final.
