# Invented deal. Model-written and model-labelled.
name: Stadtwerke Lindach
industry: Municipal utility
people:
  jutta:
    name: Jutta Reimann
    email: jutta@stadtwerke-lindach.example
    side: buyer
  florian:
    name: Florian Haas
    email: florian@stadtwerke-lindach.example
    side: buyer
  claire:
    name: Claire Dunn
    email: claire@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-04-07
  subject: Your presentation of the field service software
  passages:
  - by: jutta
    text: 'Dear Ms Dunn,


      many thanks for the presentation of last week. The colleagues found the map view very clear. Could you send the slides once more as PDF, since our mail system has removed the attachment?


      I summarise how it continues. First the technical department scores the offers until 8 May, then the works council is heard, and on 2 June the management takes the final decision. Obligatory for us are data storage in Germany, a German user interface and full function without mobile network. An offer which misses one of these three is excluded.


      With friendly greetings

      Jutta Reimann'
- id: e2
  kind: meeting
  at: 2026-04-15
  subject: Technical questions
  passages:
  - by: florian
    text: Hello, you hear me? I am sitting in the pump house, so there is a little humming.
  - by: claire
    text: Loud and clear. Shall I start with the tablet?
  - by: florian
    text: Yes please. What happens when I make a photo, is it stored with the meter or with the order?
  - by: claire
    text: With both. You can draw on it too. I imagine all the paper forms must be causing you real headaches?
  - by: florian
    text: Hm, I am only since February here, I could not say. Can you make the letters bigger? Some colleagues do not like to wear their glasses.
  - by: claire
    text: Under settings, yes. There are three sizes.
  - by: florian
    text: Ah, fine. And the dark mode is also nice. We have on Friday the company run, it is a competition between all the town offices, so Friday I cannot do the second session.
  - by: claire
    text: Monday, then. Who else is presenting to you?
  - by: florian
    text: There is also Feldwerk from Stuttgart in the race, and at the moment I would say it is open between you.
- id: e3
  kind: note
  at: 2026-04-16
  subject: After technical session
  passages:
  - by: claire
    text: Florian smiled a lot and could become our champion. Need to send German screenshots and find out whether the demo tenant can show umlauts in street search. Book the train rather than the flight next time.
- id: e4
  kind: email
  at: 2026-04-22
  subject: 'Re: Contract documents'
  passages:
  - by: jutta
    text: 'Dear Ms Dunn,


      the screenshots have arrived well. Probably a data processing agreement will be necessary, but which further contract documents our legal office wants I do not know yet. Please note that our house is closed on 1 May and that the visitor parking is now behind the swimming hall, where you must take a ticket and have it stamped at our reception.


      This message is confidential and does not constitute a contractual declaration.'
  - by: claire
    text: Thank you, Ms Reimann. I have noted the holiday and the new parking arrangements. My colleague from Munich will join me on the next visit, so you will be able to ask your questions in German, which I suspect will come as a relief to everyone.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e1
      quote: Obligatory for us are data storage in Germany, a German user interface and full function without mobile network.
    - event: e1
      quote: An offer which misses one of these three is excluded.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e1
      quote: First the technical department scores the offers until 8 May, then the works council is heard, and on 2 June the management takes the final decision.
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e4
      quote: Probably a data processing agreement will be necessary, but which further contract documents our legal office wants I do not know yet.
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e2
      quote: There is also Feldwerk from Stuttgart in the race, and at the moment I would say it is open between you.
