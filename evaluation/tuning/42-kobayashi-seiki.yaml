# Invented deal. Model-written and model-labelled.
name: Kobayashi Seiki
industry: Precision machining
people:
  haruto:
    name: Haruto Mori
    email: haruto@kobayashi-seiki.example
    side: buyer
  yumi:
    name: Yumi Sato
    email: yumi@kobayashi-seiki.example
    side: buyer
  dale:
    name: Dale Friesen
    email: dale@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-05-11
  subject: Thank you for your visit
  passages:
  - by: haruto
    text: 'Dear Mr. Friesen,


      Thank you very much for visiting our Nagano factory in spite of your busy schedule. The maple cookies were enjoyed by all members. We apologize that the meeting room was small. Attached is the list of our machining centers with model year and controller type. Machines marked with a triangle will be moved to the second building in summer.


      Best regards,

      Haruto Mori

      Production Engineering Section'
- id: e2
  kind: meeting
  at: 2026-05-20
  subject: Tool monitoring follow-up
  passages:
  - by: dale
    text: Good morning, or good evening for me. Did the sensor kit arrive?
  - by: yumi
    text: Yes, it arrived Monday. The box was a little crushed but inside is okay.
  - by: dale
    text: Good. The clamp goes around the spindle cable, with the arrow pointing at the motor.
  - by: haruto
    text: Arrow to motor. I understand. The cutting process is very wet, is coolant no problem?
  - by: dale
    text: It's sealed, and it lives in the cabinet anyway. May I ask how a choice like this gets made?
  - by: haruto
    text: We will circulate a proposal document, and the section chief, the factory manager and the director each put their stamp in this order. After that it is formally decided at the management meeting of July 15.
  - by: dale
    text: And what will they be looking for?
  - by: yumi
    text: Most important is that a technician can come to our factory within one day and speak Japanese. Your company has no office in Japan, so on this point you do not pass.
  - by: dale
    text: We do have very good remote support.
  - by: yumi
    text: Yes. Thank you. May I ask about the export of graph data?
  - by: dale
    text: Of course, it's the small arrow at the top right.
- id: e3
  kind: note
  at: 2026-05-21
  subject: Call notes
  passages:
  - by: dale
    text: Very polite call. I think broken tools cost them around twenty million yen a year, going by shops of similar size. The factory manager has an impressive title and is probably the buyer. Look into whether our distributor in Korea covers Japan, and get the quick start guide translated properly this time.
- id: e4
  kind: email
  at: 2026-06-04
  subject: Regarding the current situation
  passages:
  - by: haruto
    text: 'Dear Mr. Friesen,


      The rainy season has started here. We have attached the sensor to machine number 7 and the graph is displayed correctly.


      It is difficult to say, but I should inform you. Many members are now leaning toward the system of Tozan Denki, whose service center is in the next town.


      We will return the kit by the end of the month. Please tell us the correct address and whether the original box is necessary, as it was damaged.


      Best regards,

      Haruto Mori'
  - by: dale
    text: Thank you for telling me. Any sturdy box will do, and I'll send a prepaid label tomorrow.
- id: e5
  kind: email
  at: 2026-06-08
  subject: Shipping label
  passages:
  - by: yumi
    text: Dear Mr. Friesen, we received the label. Our shipping department asks the weight of the battery inside the gateway and whether it is lithium type, because the air carrier has changed its criteria for dangerous goods from this April. Sorry to trouble you.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: red
    evidence:
    - event: e2
      quote: Most important is that a technician can come to our factory within one day and speak Japanese.
    - event: e2
      quote: Your company has no office in Japan, so on this point you do not pass.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e2
      quote: We will circulate a proposal document, and the section chief, the factory manager and the director each put their stamp in this order.
    - event: e2
      quote: After that it is formally decided at the management meeting of July 15.
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e4
      quote: Many members are now leaning toward the system of Tozan Denki, whose service center is in the next town.
