# Invented deal. Model-written and model-labelled.
name: Meridian Staffing, payroll
industry: Staffing
people:
  carla:
    name: Carla Jimenez
    email: carla@meridianstaffing.example
    side: buyer
  russ:
    name: Russ Dalton
    email: russ@meridianstaffing.example
    side: buyer
  evelyn:
    name: Evelyn Cho
    email: evelyn@meridianstaffing.example
    side: buyer
  theo:
    name: Theo Grant
    email: theo@paybridge.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-10-06
  subject: Discovery
  passages:
  - by: theo
    text: Is now still good? You look like you're in a stairwell.
  - by: carla
    text: I am in a stairwell, they're doing flu shots in my office. Go ahead.
  - by: theo
    text: How many people do you pay in a week?
  - by: carla
    text: Around four thousand, in nine states. Warehouses mostly, some hotels. The overtime errors are killing
      us, we're rerunning checks every Friday.
  - by: theo
    text: We handle the state rules automatically. How do hours come in?
  - by: carla
    text: Clocks, spreadsheets, one client sends a photo of a whiteboard.
  - by: theo
    text: We can take two of those three.
  - by: russ
    text: Hi, Russ here, I'm late. Does it do pay cards? A lot of our folks don't have banks.
  - by: theo
    text: Pay cards, direct deposit, paper checks if you have to.
  - by: russ
    text: We'd likely care about same-day pay, and I'd imagine the tie-in to our recruiting system, but don't hold
      me to that, it changes depending on who you ask.
  - by: theo
    text: Got it. Who do you run into most out there?
  - by: russ
    text: For clients? Oh, the national agencies, they undercut us on every bid. We win on showing up.
  - by: carla
    text: Somebody's coming up the stairs, hang on. Hi, Bill. No, it doesn't hurt. Okay, I'm back.
  - by: theo
    text: I'll send a sandbox. Any states I should load first?
  - by: carla
    text: California, it's always California.
- id: e2
  kind: email
  at: 2026-10-15
  subject: Sandbox
  passages:
  - by: russ
    text: 'Theo,


      I got in and ran a pretend week. The pay stub is easy to read, which I appreciate. How do I enter a shift
      that crosses midnight on the day the clocks change? Also, the help article on garnishments has a broken picture.
      Our hiring process for temps is application, interview and background check, usually two days, so new people
      would need to show up in the system quickly.


      Russ'
- id: e3
  kind: email
  at: 2026-10-20
  subject: Whiteboard
  passages:
  - by: carla
    text: Theo, for your amusement, here is this week's whiteboard photo. The smudge in the corner is either a seven
      or somebody's thumb. Russ says you asked about our org chart, but the only one I can find still has people
      on it who left before I came. We are at a job fair on Thursday and Friday, giving away stress balls shaped
      like forklifts, and I will save you one.
- id: e4
  kind: email
  at: 2026-11-02
  subject: 'Re: Next steps?'
  passages:
  - by: carla
    text: 'Theo,


      Sorry for the silence. The overtime mess I told you about turned out to be one wrong setting, and since it
      was corrected we haven''t had a single bad check, so the problem has gone away. With that fixed, the feeling
      here is that we should just renew with the provider we have.


      My arm has recovered from the flu shot. Russ says that he still owes you an answer about the webinar, and
      the answer is that he is too shy.


      Carla'
- id: e5
  kind: email
  at: 2026-11-09
  subject: Your note to me
  passages:
  - by: evelyn
    text: 'Mr. Grant,


      Thank you for your letter and the book. I control this budget, and I will not be putting any of it toward
      a payroll change. We have called off the evaluation, and no review is planned.


      I have passed the book to our branch managers'' lending shelf. Please direct anything further to Carla, as
      I am traveling for most of the month.


      Evelyn Cho

      Chief Financial Officer

      Proud sponsor of the Tri-County Youth Soccer Championship'
- id: e6
  kind: note
  at: 2026-11-10
  subject: Meridian
  passages:
  - by: theo
    text: Sandbox expires on the 20th by itself. Told the docs team about the broken picture. Russ's question on
      the clock change was a good one and the answer should go in the help center. Order more copies of the book,
      as that was my last.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: red
    evidence:
    - event: e5
      quote: I control this budget, and I will not be putting any of it toward a payroll change.
  meddpicc_decision_criteria:
    signal: yellow
    evidence:
    - event: e1
      quote: We'd likely care about same-day pay, and I'd imagine the tie-in to our recruiting system, but don't
        hold me to that, it changes depending on who you ask.
  meddpicc_decision_process:
    signal: red
    evidence:
    - event: e5
      quote: We have called off the evaluation, and no review is planned.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: red
    evidence:
    - event: e4
      quote: The overtime mess I told you about turned out to be one wrong setting, and since it was corrected we
        haven't had a single bad check, so the problem has gone away.
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e4
      quote: With that fixed, the feeling here is that we should just renew with the provider we have.
