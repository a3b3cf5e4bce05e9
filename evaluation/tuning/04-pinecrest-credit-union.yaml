# Invented deal. Model-written and model-labelled.
name: Pinecrest Credit Union, loan origination
industry: Banking
people:
  marcus:
    name: Marcus Bell
    email: marcus@pinecrestcu.example
    side: buyer
  joyce:
    name: Joyce Tanaka
    email: joyce@pinecrestcu.example
    side: buyer
  erin:
    name: Erin Walsh
    email: erin@lendloom.example
    side: seller
  dev:
    name: Dev Patel
    email: dev@lendloom.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-07-07
  subject: Working session
  passages:
  - by: erin
    text: Joyce, glad you could make it. How was the lake?
  - by: joyce
    text: Mosquitoes the size of sparrows. Go ahead, I've read the packet.
  - by: dev
    text: Okay, so this is the member's view, they photograph the pay stub and it fills in the boxes.
  - by: marcus
    text: What if it's crumpled? They're always crumpled.
  - by: dev
    text: It flags anything it isn't sure of and a person looks.
  - by: joyce
    text: Let me say where I am. This comes out of my budget, I don't need anybody's permission at this size, and
      I'm saying yes. We take six days to fund a car loan and I want it at one by next spring.
  - by: marcus
    text: Because, I mean, the dealers have just stopped sending us people, they won't wait, we're watching our
      own members finance across the street.
  - by: erin
    text: Understood. Anything you'd like to see again?
  - by: joyce
    text: The logo's stretched on that screen. Marketing will have a fit.
  - by: dev
    text: That's me, I pulled it off your website. I'll fix it.
  - by: marcus
    text: And there's a button that says approve, can that say submit for the tellers? I don't want them thinking
      they approved something.
  - by: dev
    text: All the labels are editable.
- id: e2
  kind: email
  at: 2026-07-09
  subject: Logo and sandbox
  passages:
  - by: marcus
    text: Dev, the proper logo is attached in three formats. Please add sandbox logins for our two underwriters,
      whose addresses are in the spreadsheet. One of them is left-handed and asked if the signature pad can be flipped,
      and I promised I'd ask. We are also running a photo competition for the member calendar, so if you got any
      good shots of the river while you were in town, send them along.
- id: e3
  kind: email
  at: 2026-07-13
  subject: Underwriter questions
  passages:
  - by: marcus
    text: Dev, two things from the underwriters. When an application is declined, can the decision letter pull in
      the reason automatically, or do they have to pick it from a list? And is there a way to see the co-signer
      on the same page as the borrower? They have been opening two windows. No rush on either, since half the department
      is at the county fair this week watching their kids show rabbits.
- id: e4
  kind: email
  at: 2026-07-16
  subject: Vendor onboarding
  passages:
  - by: marcus
    text: 'Erin,


      Before anything can be signed you have to clear our third-party risk review, and I honestly don''t know how
      long that takes now that the person who ran it has retired. I think outside counsel also reads the agreement,
      but I''m still trying to find out. We have told Corevance we won''t be going ahead with their module, so you''re
      the only ones left.


      The branch on Fifth is closed for carpet next week, so if you visit, come to the main office. There is a lot
      behind the pharmacy where nobody checks.


      Marcus Bell

      Lending Operations


      Federally insured. Equal housing lender. All loans are subject to credit approval.'
- id: e5
  kind: slack
  at: 2026-07-17
  subject: Pinecrest sandbox
  passages:
  - by: dev
    text: Logo is fixed and the two logins went out. The signature pad does flip, who knew. The metrics tab in their
      sandbox is blank because I haven't loaded any sample applications.
  - by: erin
    text: Can you load some before Monday? Use the fake names, not the cartoon ones.
  - by: dev
    text: Will do. Are you driving up or flying?
  - by: erin
    text: Driving. It's three hours either way once you count the airport, and there's a pie place at the halfway
      point.
  - by: dev
    text: Bring back a cherry one and I'll redo the training slides as well.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: We take six days to fund a car loan and I want it at one by next spring.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e1
      quote: This comes out of my budget, I don't need anybody's permission at this size, and I'm saying yes.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e4
      quote: Before anything can be signed you have to clear our third-party risk review, and I honestly don't know
        how long that takes now that the person who ran it has retired.
    - event: e4
      quote: I think outside counsel also reads the agreement, but I'm still trying to find out.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: Because, I mean, the dealers have just stopped sending us people, they won't wait, we're watching our
        own members finance across the street.
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e4
      quote: We have told Corevance we won't be going ahead with their module, so you're the only ones left.
