# Invented deal. Model-written and model-labelled.
name: Harrow Cold Chain, trailer monitoring
industry: Refrigerated haulage
people:
  denise:
    name: Denise Okafor
    email: denise@harrowcold.example
    side: buyer
  walt:
    name: Walt Brenner
    email: walt@harrowcold.example
    side: buyer
  kyle:
    name: Kyle Marsh
    email: kyle@frostline.example
    side: seller
  anita:
    name: Anita Rao
    email: anita@frostline.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-09-01
  subject: Thursday at the yard
  passages:
  - by: denise
    text: 'Kyle,


      Use the second gate on Alder Road, the first one is being repaved. You will both need closed shoes and a vest.
      Walt will join us once the morning trucks are out. If you are bringing a sample sensor, bring the mounting
      bracket too, because the mechanics will want to handle it.


      Denise Okafor

      Fleet Quality Manager

      Harrow Cold Chain, three-time regional safe driving champion'
- id: e2
  kind: meeting
  at: 2026-09-03
  subject: Yard visit
  passages:
  - by: kyle
    text: Thanks for the coffee. How long have you been at this site?
  - by: walt
    text: Since, uh, oh-nine? We were across the river before, that place flooded every spring, it's a climbing
      gym now.
  - by: anita
    text: So what happens today when a unit quits on the road?
  - by: denise
    text: Nothing, that's the thing. We find out a reefer died when the receiver opens the doors and turns the whole
      load away. We dumped eleven loads last year, that's three hundred and eighty thousand dollars in the landfill.
  - by: kyle
    text: Fleets your size usually see fuel come down about nine percent as well.
  - by: walt
    text: Huh. Does the battery hold up in Minnesota? We had tablets that just went black in January.
  - by: anita
    text: It's rated to minus forty. You swap it every five years with one screwdriver.
  - by: walt
    text: And the wash bay, because those guys aim the hose at anything new.
  - by: anita
    text: Sealed, you can pressure wash it.
  - by: denise
    text: If we get from eleven rejected loads down to three or fewer, that's the target, that's what I've written
      in the plan.
  - by: kyle
    text: And Walt, as vice president I guess this lands on your desk?
  - by: walt
    text: I'm vice president of whatever's broken. I just tell them which trailers are free. Anybody want the last
      doughnut?
- id: e3
  kind: email
  at: 2026-09-10
  subject: 'Re: Quote for 140 trailers'
  passages:
  - by: denise
    text: 'Hi Kyle,


      The quote came through fine. Please change the count to 138, as two trailers went to auction. I took your
      sensor round to all three terminal managers myself and talked them into backing it. The money is Carol Harrow''s
      to spend and nobody else''s. She has not heard about this yet. She is at her daughter''s wedding until the
      18th.


      Could Anita tell me whether the alerts can be sent in Spanish? About a third of our drivers would prefer that.


      Denise'
- id: e4
  kind: slack
  at: 2026-09-11
  subject: Harrow install questions
  passages:
  - by: anita
    text: Spanish alerts are a setting per driver, I've replied to her. Their older trailers have the side-mounted
      box, so we would need the long cable.
  - by: kyle
    text: How many long ones do we have on the shelf?
  - by: anita
    text: Sixty or so. More arriving in October. Also I left my vest in their break room.
- id: e5
  kind: email
  at: 2026-09-15
  subject: Brackets
  passages:
  - by: walt
    text: Kyle, the mechanics had a go with the bracket and say the holes are a hair too close together for the
      older trailers. They drilled one out and it went on fine. Is that going to void anything? Also, one of the
      drivers wants to know if the thing listens to him, because he sings. I told him no, but I would like that
      from you. Yard is closed Saturday for line painting.
- id: e6
  kind: email
  at: 2026-09-22
  subject: Carol
  passages:
  - by: denise
    text: Kyle, a short one as I am between audits. I got twenty minutes with Carol and pitched it hard, and she
      is interested but wants to see the third quarter close before she releases any funds. The vest is at reception
      in a bag with Anita's name on it. Our phones are being replaced on Friday, so use my mobile that day.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: We dumped eleven loads last year, that's three hundred and eighty thousand dollars in the landfill.
    - event: e2
      quote: If we get from eleven rejected loads down to three or fewer, that's the target, that's what I've written
        in the plan.
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e3
      quote: The money is Carol Harrow's to spend and nobody else's.
    - event: e6
      quote: I got twenty minutes with Carol and pitched it hard, and she is interested but wants to see the third
        quarter close before she releases any funds.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: We find out a reefer died when the receiver opens the doors and turns the whole load away.
    - event: e2
      quote: We dumped eleven loads last year, that's three hundred and eighty thousand dollars in the landfill.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e3
      quote: I took your sensor round to all three terminal managers myself and talked them into backing it.
    - event: e6
      quote: I got twenty minutes with Carol and pitched it hard, and she is interested but wants to see the third
        quarter close before she releases any funds.
  meddpicc_competition: null
