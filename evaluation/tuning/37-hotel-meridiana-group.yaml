# Invented deal. Model-written and model-labelled.
name: Hotel Meridiana Group
industry: Hospitality
people:
  luca:
    name: Luca Ferri
    email: luca@hotel-meridiana-group.example
    side: buyer
  paola:
    name: Paola Conti
    email: paola@hotel-meridiana-group.example
    side: buyer
  ines:
    name: Ines Baptista
    email: ines@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-10-01
  subject: After the fair
  passages:
  - by: luca
    text: Dear Ines, it was a pleasure to meet at the stand in Rimini. I still have your pen. We are seven hotels, four on the coast which close in November and three in the cities. For now you are the only supplier we are speaking with. Can we do a video call the next week, not Monday?
  - by: ines
    text: Keep the pen! Wednesday at eleven would suit me. I'll send a link.
- id: e2
  kind: meeting
  at: 2026-10-07
  subject: Revenue management demo
  passages:
  - by: ines
    text: This calendar shows the suggested rate for each night. These dots are the prices of your competitors, the hotels on the same street.
  - by: luca
    text: Ah, the Bellavista, always ten euro under us. And I can overwrite?
  - by: ines
    text: Always. You just type over it.
  - by: luca
    text: Sometimes I have the feeling we sell the rooms too cheap when there is a concert, but I don't know if it is really a big thing.
  - by: ines
    text: Our customers see eight percent more revenue per room. Would that be about right for you?
  - by: luca
    text: Boh, every hotel is different. It works also on the telephone? I am always in the car between one and the other.
  - by: ines
    text: There's an app, yes.
  - by: luca
    text: For us it is indispensable that it writes the prices directly in our Albergo system, without this we do not buy. One moment, there is a guest with a dog. Okay, I am back. Very big dog.
- id: e3
  kind: email
  at: 2026-10-20
  subject: Update
  passages:
  - by: luca
    text: Dear Ines, I must be sincere. Since my first mail we have seen also RateFalcon, and the family now prefers them because our cousins use it in Verona. The one who opens the wallet is Signora Conti, the owner, and you have not convinced her yet. I put her in copy. The weather here is finally bad so we can begin to paint the terraces.
- id: e4
  kind: email
  at: 2026-10-23
  subject: 'Re: Update'
  passages:
  - by: ines
    text: Signora Conti, I would be glad to come to Bologna and show you the product in person, on any day that suits you.
  - by: paola
    text: 'Gentile Ines, thank you for the kind offer. I am travelling until the middle of November, first to visit my daughter in London and then for the olive harvest, which I never miss. Luca keeps my diary for the hotels. If you pass through Bologna you are welcome to a coffee in any case.


      Paola Conti

      Please consider the environment before printing.'
  - by: ines
    text: That is very kind, and I shall take you up on the coffee. My grandparents had olive trees near Evora, so I know better than to ask for anybody's time during the harvest. I wish you a pleasant stay in London and dry weather for the picking.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e3
      quote: The one who opens the wallet is Signora Conti, the owner, and you have not convinced her yet.
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: For us it is indispensable that it writes the prices directly in our Albergo system, without this we do not buy.
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: yellow
    evidence:
    - event: e2
      quote: Sometimes I have the feeling we sell the rooms too cheap when there is a concert, but I don't know if it is really a big thing.
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e3
      quote: Since my first mail we have seen also RateFalcon, and the family now prefers them because our cousins use it in Verona.
