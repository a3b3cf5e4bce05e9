# Invented deal. Model-written and model-labelled.
name: Stellan Capital, access reviews
industry: Asset management
people:
  wei:
    name: Wei Tan
    email: wei@stellancapital.example
    side: buyer
  harriet:
    name: Harriet Cole
    email: harriet@stellancapital.example
    side: buyer
  vikram:
    name: Vikram Joshi
    email: vikram@stellancapital.example
    side: buyer
  alex:
    name: Alex Romero
    email: alex@keyward.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-02-03
  subject: 'Re: Proposal'
  passages:
  - by: harriet
    text: 'Alex,


      I have read it. I doubt that I can find money for this in the current year. Wei may continue with the technical
      work if he has the time. Please stop sending hampers, as we have to log them.


      Harriet Cole

      Chief Operating Officer


      Past performance is not a guide to future returns. Our funds target 8% a year net of fees. Investment decisions
      should be made only on the basis of the prospectus.'
- id: e2
  kind: meeting
  at: 2026-02-18
  subject: Connector set-up
  passages:
  - by: wei
    text: Okay, can see my screen or not?
  - by: alex
    text: I can. Click add source, then paste the key.
  - by: wei
    text: It's spinning. Still spinning. Okay, four hundred twelve accounts. Wah, we only have three hundred staff.
  - by: alex
    text: Some will be service accounts. You can tag those.
  - by: wei
    text: This one is the fish tank. Really, the fish tank has a login.
  - by: alex
    text: It's more common than you'd think. Each manager then gets a list and clicks approve or revoke.
  - by: wei
    text: And if the approver is on leave?
  - by: alex
    text: Goes to their deputy after three days. Any news on the inspection?
  - by: wei
    text: Came out Monday. The regulator found nine ex-staff who could still get into the trading system, and we've
      been given until June to fix it or they restrict our licence. So the mood is, you can imagine.
  - by: alex
    text: I'm sorry. That's a rough week.
  - by: wei
    text: Ya. Can the emails come from our own domain? Otherwise everyone reports them as phishing, we trained them
      too well.
  - by: alex
    text: Two DNS records, I'll send them.
  - by: wei
    text: Can. I need to go and queue for lunch before the chicken rice finishes.
- id: e3
  kind: slack
  at: 2026-02-20
  subject: Email template
  passages:
  - by: wei
    text: Alex, the reminder email says Dear Approver, can change to first name? Also the logo is very big, on my
      phone it is the whole screen. I tried the export and the dates are American style, so everybody's birthday
      is wrong. Not urgent. Next week got fire drill on Tuesday, we have to walk down thirty-three floors, so please
      don't put any call after that, I will be lying down.
- id: e4
  kind: email
  at: 2026-02-24
  subject: Proceeding
  passages:
  - by: harriet
    text: 'Alex,


      Circumstances have changed since my last note. I have moved the full sum out of my contingency, which is mine
      to allocate, and you may treat it as approved. We considered carrying on with spreadsheets and we considered
      the module from our directory vendor, and have rejected both in your favour. Vikram will be in touch.


      Harriet'
- id: e5
  kind: email
  at: 2026-02-26
  subject: Onboarding steps
  passages:
  - by: vikram
    text: 'Dear Alex,


      The sequence is an outsourcing due diligence questionnaire, then sanctions screening, then one round of legal
      review, and finally signature by two directors. I have reserved time with each of them, and we will be executed
      by 20 March provided you return the questionnaire by Tuesday.


      The workbook contains macros, for which I apologise, and works best if you do not sort it. Our reception has
      moved from level 31 to level 33. You will need photo identification for the lobby gates.


      Regards,

      Vikram Joshi

      Vendor Management'
- id: e6
  kind: note
  at: 2026-02-27
  subject: Stellan odds and ends
  passages:
  - by: alex
    text: DNS records are verified and the test mail reached Wei's inbox. Tagged sixty service accounts, including
      the fish tank. Take them off the hamper list for good. The workbook crashes on my laptop, so borrow the Windows
      machine from finance. Look for a hotel nearer the station for the next trip, since the last one was a wet
      twenty-minute walk.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e4
      quote: I have moved the full sum out of my contingency, which is mine to allocate, and you may treat it as
        approved.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e5
      quote: The sequence is an outsourcing due diligence questionnaire, then sanctions screening, then one round
        of legal review, and finally signature by two directors.
    - event: e5
      quote: I have reserved time with each of them, and we will be executed by 20 March provided you return the
        questionnaire by Tuesday.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: The regulator found nine ex-staff who could still get into the trading system, and we've been given
        until June to fix it or they restrict our licence.
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e4
      quote: We considered carrying on with spreadsheets and we considered the module from our directory vendor,
        and have rejected both in your favour.
