# Invented deal. Model-written and model-labelled.
name: Sakuragi Freight, customs automation
industry: Freight forwarding
people:
  kenji:
    name: Kenji Morita
    email: kenji@sakuragifreight.example
    side: buyer
  yumi:
    name: Yumi Endo
    email: yumi@sakuragifreight.example
    side: buyer
  hannah:
    name: Hannah Boyd
    email: hannah@clearquay.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-10-05
  subject: Thank you for your visit
  passages:
  - by: kenji
    text: 'Dear Boyd-san,


      Thank you for coming to Yokohama in such bad weather, and for the shortbread, which was shared by the whole
      section. I attach thirty sample invoices. Some are faxes of faxes, for which I apologise. The red circle at
      the bottom of each is the shipper''s seal and need not be read.


      Sincerely,

      Kenji Morita

      Customs Section'
- id: e2
  kind: meeting
  at: 2026-10-14
  subject: Online review of samples
  passages:
  - by: hannah
    text: So of the thirty it read twenty-eight with no corrections. The other two were upside down.
  - by: kenji
    text: Ah, I am sorry. That was my scanning.
  - by: hannah
    text: Not at all, it should cope with that and I've raised it. How do things look on your side?
  - by: yumi
    text: I will interpret a little, for Morita. He says, eh. Our three veterans who know the tariff codes all retire
      next year, we have failed to hire anybody, and already we are refusing new shippers because of it.
  - by: hannah
    text: That's serious. Is there a number you're aiming for?
  - by: yumi
    text: One clerk now completes twenty-five declarations in a day, and the section's official goal with your system
      is sixty.
  - by: hannah
    text: Thank you. And can I take it that we're the only company you're talking to?
  - by: kenji
    text: Thank you for the question. May I ask about the screen, is it possible to show the Japanese era year?
  - by: hannah
    text: I, yes, I think so, let me check. And how is a decision made?
  - by: yumi
    text: A proposal will go round the departments for their stamps, but which departments, and how many months,
      it is difficult to say at this time.
  - by: hannah
    text: Of course. Anything else you'd like to see?
  - by: kenji
    text: The weights. Some shippers write pounds, some kilograms, some write nothing.
  - by: hannah
    text: It converts when there's a unit and asks when there isn't.
  - by: kenji
    text: That is the same as me.
- id: e3
  kind: slack
  at: 2026-10-15
  subject: Era years
  passages:
  - by: hannah
    text: Can we display era years in the date picker? Also, two scans failed for being upside down, which is a
      bit embarrassing. Morita-san is lovely and always answers within the hour, so I'm calling him our champion
      in the forecast. I have no idea if he's spoken to anybody else about us.
- id: e4
  kind: email
  at: 2026-10-20
  subject: Additional samples
  passages:
  - by: kenji
    text: Dear Boyd-san, I send ten more invoices, this time the right way up. Number four is for frozen scallops
      and has two currencies on one page. Number nine includes an import approval certificate, which is a different
      form and can be ignored. Next week I will be at the port on Tuesday for an inspection of used motorcycles.
      The shortbread tin is now used for paper clips.
- id: e5
  kind: email
  at: 2026-10-28
  subject: Regarding the next meeting
  passages:
  - by: yumi
    text: 'Dear Hannah,


      The autumn leaves have begun in the hills. Thank you for the corrected date display, which Mr Morita has checked.
      We understand that an expense of this kind would rest with Executive Officer Ishida, although he has not yet
      been told of the project.


      For the next meeting, would 17 November at 16:00 our time be possible? We realise that this is early in Glasgow.
      Our office will be closed on 3 November for Culture Day. The password for the attached file will follow in
      a separate message.


      Best regards,

      Yumi Endo

      International Planning'
- id: e6
  kind: email
  at: 2026-10-29
  subject: 'Re: Regarding the next meeting'
  passages:
  - by: hannah
    text: Dear Yumi, seven in the morning is no trouble, and I have sent an invitation. The file opened correctly.
      Our leaves have already blown away, so please enjoy yours. Upside-down pages are now turned automatically,
      if Mr Morita would like to try those two again.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: One clerk now completes twenty-five declarations in a day, and the section's official goal with your
        system is sixty.
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e5
      quote: We understand that an expense of this kind would rest with Executive Officer Ishida, although he has
        not yet been told of the project.
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: yellow
    evidence:
    - event: e2
      quote: A proposal will go round the departments for their stamps, but which departments, and how many months,
        it is difficult to say at this time.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Our three veterans who know the tariff codes all retire next year, we have failed to hire anybody,
        and already we are refusing new shippers because of it.
  meddpicc_champion: null
  meddpicc_competition: null
