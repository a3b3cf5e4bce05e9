# Invented deal. Model-written and model-labelled.
name: Mekong Fresh Seafood
industry: Seafood export
people:
  linh:
    name: Linh Tran
    email: linh@mekong-fresh-seafood.example
    side: buyer
  quang:
    name: Quang Pham
    email: quang@mekong-fresh-seafood.example
    side: buyer
  erik:
    name: Erik Dahl
    email: erik@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-04-06
  subject: Traceability
  passages:
  - by: linh
    text: 'Dear Mr Erik,


      Thank you for come to our booth in Barcelona. We are exporter of shrimp and pangasius, with 3 factories and about 200 farms. I send you our company profile. The file is heavy because of many photos, if cannot open please tell me.


      Thanks and best regards, Linh (Ms.)'
- id: e2
  kind: meeting
  at: 2026-04-15
  subject: Video call
  passages:
  - by: erik
    text: The farmer scans this tag at harvest, and it follows the basket all the way to the carton.
  - by: linh
    text: Our farmer is quite old, many do not have smartphone.
  - by: erik
    text: Then the collector can do it for them, from the boat.
  - by: quang
    text: If it falls in the water?
  - by: erik
    text: The tag floats. The phone, no.
  - by: quang
    text: Okay, so last time the customer in Holland asked which pond is this lot from, we need nine days to answer, and they cancel the program with us. New requirement we set is answer in four hours, for hundred percent of lots.
  - by: erik
    text: That's well within reach. Who would approve the investment?
  - by: linh
    text: Maybe is Madam Chairwoman, or maybe the Japanese shareholder must agree too, we are not sure for software.
  - by: erik
    text: We can find out together. Is that rain?
  - by: quang
    text: Yes, on the roof, it is metal. Five minutes it will stop. You can type in the chat.
- id: e3
  kind: email
  at: 2026-04-28
  subject: Holiday notice
  passages:
  - by: linh
    text: 'Dear Mr Erik,


      Our office will close from 30 April to 3 May for national holiday. I received the 50 sample tags, customs opened the bag but all is there. The QC team put one in the blast freezer and one in chlorine water for testing by themselves, and both still can scan, they were a little disappointed.


      Best regards'
- id: e4
  kind: email
  at: 2026-05-12
  subject: Progress
  passages:
  - by: quang
    text: 'Dear Erik,


      I showed your system in our management meeting and I said strongly that we should buy it, and I volunteer to be responsible for the project. When the accountant objected I answered all her points, so you have a friend inside here. Please send the video with Vietnamese subtitle if you have. My English listening is slower than my reading.'
  - by: erik
    text: Thank you, Quang. Subtitles will be ready on Friday. One of our developers is from Can Tho and has offered to check them.
- id: e5
  kind: note
  at: 2026-05-13
  subject: To do
  passages:
  - by: erik
    text: Apply for the e-visa and check how long the drive is from the airport. There's probably a local software house in the picture, although nobody has mentioned one. Order more floating tags, since we are down to the last bag after the trade fair.
- id: e6
  kind: email
  at: 2026-05-15
  subject: Visa
  passages:
  - by: linh
    text: Dear Mr Erik, for your visa form our full address is in my signature, please use the new name of the province because it was changed.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: New requirement we set is answer in four hours, for hundred percent of lots.
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e2
      quote: Maybe is Madam Chairwoman, or maybe the Japanese shareholder must agree too, we are not sure for software.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Okay, so last time the customer in Holland asked which pond is this lot from, we need nine days to answer, and they cancel the program with us.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e4
      quote: I showed your system in our management meeting and I said strongly that we should buy it, and I volunteer to be responsible for the project.
    - event: e4
      quote: When the accountant objected I answered all her points, so you have a friend inside here.
  meddpicc_competition: null
