# Invented deal. Model-written and model-labelled.
name: Adriatic Yacht Works
industry: Shipbuilding
people:
  ivana:
    name: Ivana Kovac
    email: ivana@adriatic-yacht-works.example
    side: buyer
  davor:
    name: Davor Maric
    email: davor@adriatic-yacht-works.example
    side: buyer
  neil:
    name: Neil Foster
    email: neil@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-09-01
  subject: Drawing management
  passages:
  - by: ivana
    text: 'Dear Neil,


      Summer is finished and we are all back, so we can continue. The design office has 18 seats. We are currently finishing hull 42, for a buyer from Monaco who changes the interior every week. Please come on a day without launching, otherwise nobody will listen to you. I propose the 9th.


      Best regards, Ivana'
- id: e2
  kind: meeting
  at: 2026-09-09
  subject: Design office
  passages:
  - by: neil
    text: When you open a drawing it's locked for everybody else, and when you save it the revision goes up by one.
  - by: davor
    text: And the workshop, they see on tablet?
  - by: neil
    text: Only the released version, yes.
  - by: davor
    text: The class society must approve every structural drawing, they put a stamp. It can keep the stamp?
  - by: neil
    text: It keeps the stamped PDF beside the model.
  - by: ivana
    text: We have big trouble with people building from old revisions, I think.
  - by: davor
    text: Eh, let me check that with the foremen before we say it.
  - by: neil
    text: Of course. Who's paying for the project?
  - by: ivana
    text: Our owner, Mr Babic, decides on every investment, and he told me on Friday that for this one the money is approved.
  - by: davor
    text: What is that button with the anchor?
  - by: neil
    text: That just pins a file to the top. It's not specially for shipyards, but I'm glad it looks that way.
  - by: ivana
    text: Now we go for marenda, it is like a second breakfast. You cannot refuse.
- id: e3
  kind: email
  at: 2026-09-18
  subject: After checking
  passages:
  - by: davor
    text: Neil, I spoke with the foremen. What Ivana said about old revisions is not correct, it happened one time in six years and it does not bother anybody. I tried the viewer on the workshop tablet and it turns the model smoothly, even the big one with all the piping. The tablet is covered in resin, so the touch works only in the upper half.
- id: e4
  kind: email
  at: 2026-09-29
  subject: Formalities
  passages:
  - by: ivana
    text: 'Dear Neil,


      Because a part is paid from an EU grant, the contract must be checked by our grant consultant, then signed and stamped by the director, and the order issued before 15 November. The consultant has the draft already and says all is in order. We had to collect an offer also from Plancraft, and they are still under consideration. The launching of hull 42 is on Saturday, if the wind permits.


      Best regards'
- id: e5
  kind: email
  at: 2026-10-05
  subject: Congratulations
  passages:
  - by: neil
    text: I saw the video of the launch, and she looks magnificent. Did the bottle break on the first try? I couldn't tell from the angle. Thank you also for the olive oil, which survived the flight wrapped in two socks.
  - by: ivana
    text: On the third try, but we edited the video.
  - by: neil
    text: Your secret is safe with me. I hope that the gentleman from Monaco has now run out of things to change.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: Our owner, Mr Babic, decides on every investment, and he told me on Friday that for this one the money is approved.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e4
      quote: Because a part is paid from an EU grant, the contract must be checked by our grant consultant, then signed and stamped by the director, and the order issued before 15 November.
    - event: e4
      quote: The consultant has the draft already and says all is in order.
  meddpicc_identify_pain:
    signal: red
    evidence:
    - event: e3
      quote: What Ivana said about old revisions is not correct, it happened one time in six years and it does not bother anybody.
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e4
      quote: We had to collect an offer also from Plancraft, and they are still under consideration.
