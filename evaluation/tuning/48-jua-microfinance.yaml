# Invented deal. Model-written and model-labelled.
name: Jua Microfinance
industry: Microfinance
people:
  wanjiru:
    name: Wanjiru Kamau
    email: wanjiru@jua-microfinance.example
    side: buyer
  peter:
    name: Peter Otieno
    email: peter@jua-microfinance.example
    side: buyer
  hannah:
    name: Hannah Leigh
    email: hannah@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-07-01
  subject: Greetings from Nakuru
  passages:
  - by: wanjiru
    text: 'Dear Hannah,


      I trust this finds you well. We are grateful for the materials shared. Kindly note that our branch managers will be in town for their quarterly meeting on the 9th, and so I propose that we hold our call on the 10th when the boardroom is free and the internet is less burdened. Our loan approval process for farmers is described in the attached manual, should you wish to understand our work.


      Kind regards, Wanjiru'
- id: e2
  kind: meeting
  at: 2026-07-10
  subject: Field app call
  passages:
  - by: peter
    text: Hello? Hello. We had a small blackout but the generator has come on.
  - by: hannah
    text: I can hear you. Shall I turn off my video?
  - by: peter
    text: It would help, thank you. So, I am the chief executive, and for this one the board has left the spending entirely in my hands. I have allocated four million shillings to it.
  - by: hannah
    text: That's very clear. What would you hope to get from it?
  - by: peter
    text: We want the officers to see more clients in a day, considerably more, though we have not yet put a figure to it.
  - by: wanjiru
    text: Whichever we take, it must connect to mobile money and it must run on the cheap phones our officers already carry.
  - by: hannah
    text: It runs on anything from the last six years or so. This is the group meeting screen, where you tick off who has paid.
  - by: wanjiru
    text: And the client's photo, it is stored on the phone?
  - by: hannah
    text: Only until it syncs, and it's encrypted.
  - by: peter
    text: Can it be in Kiswahili?
  - by: hannah
    text: It already is. I'll switch it now, and you can tell me how bad the translation is.
  - by: peter
    text: Ha! It is not bad. It is a bit Tanzanian, very correct.
- id: e3
  kind: email
  at: 2026-07-22
  subject: Test accounts
  passages:
  - by: hannah
    text: Dear Wanjiru, five test accounts are ready, and the PINs will come by text message. Would I be right in thinking that your officers lose a great deal of time to paperwork, and that you are keen to drive this project yourself?
  - by: wanjiru
    text: 'Dear Hannah,


      The messages have been received, save for one, as that officer has changed his line. I will revert with the new number. As for me, I do like the product, but being still on probation I can only mention it quietly if I am asked. We had heavy rains this week and the road to Molo is not passable, so that branch will begin a little later than the others.


      Kind regards'
- id: e4
  kind: email
  at: 2026-07-24
  subject: New number
  passages:
  - by: wanjiru
    text: Dear Hannah, kindly find the new number in the attached sheet. I have also corrected the spelling of two names. Do have a restful weekend.
  - by: hannah
    text: Thank you, Wanjiru. I have resent the PIN and fixed both names, and they should appear correctly the next time the phones sync. I hope that the road dries out soon. I will be away on Monday for a family graduation, but my colleague will watch the support inbox.
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
    - event: e2
      quote: We want the officers to see more clients in a day, considerably more, though we have not yet put a figure to it.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: So, I am the chief executive, and for this one the board has left the spending entirely in my hands.
    - event: e2
      quote: I have allocated four million shillings to it.
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: Whichever we take, it must connect to mobile money and it must run on the cheap phones our officers already carry.
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: yellow
    evidence:
    - event: e3
      quote: As for me, I do like the product, but being still on probation I can only mention it quietly if I am asked.
  meddpicc_competition: null
