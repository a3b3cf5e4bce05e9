# Invented deal. Model-written and model-labelled.
name: Kessler Antriebe, vibration analysis
industry: Industrial manufacturing
people:
  jens:
    name: Jens Albrecht
    email: jens@kessler-antriebe.example
    side: buyer
  ute:
    name: Ute Hartmann
    email: ute@kessler-antriebe.example
    side: buyer
  sofia:
    name: Sofia Lind
    email: sofia@tremora.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-03-02
  subject: Data from line 4
  passages:
  - by: jens
    text: 'Dear Ms Lind,


      attached you find the export of the spindle data from January. The decimal sign is a comma, please take care
      with the import. Column F is the temperature, column G is empty for historical reasons. I am convinced of
      your system and I will fight for it in the management round. We have until now no other supplier in view.


      With kind regards

      Jens Albrecht

      Maintenance Engineering'
- id: e2
  kind: meeting
  at: 2026-03-11
  subject: Results of the data study
  passages:
  - by: sofia
    text: So this peak here, on the ninth, that is the bearing starting to go. Do you recognise the date?
  - by: jens
    text: Yes, yes. One moment, I close the door, they are testing the alarm. So. Every few weeks a spindle breaks
      with no warning and then the complete line stands, and our largest customer has already put us on probation
      for the late deliveries.
  - by: sofia
    text: Our model says you would recover six hundred thousand euros a year.
  - by: ute
    text: That is your slide. What is the sampling rate of this sensor?
  - by: sofia
    text: Twenty-five kilohertz, in bursts.
  - by: ute
    text: And it is glued or screwed?
  - by: sofia
    text: Either. Screwed gives a cleaner signal. The acceptance criteria for the thread are in the mounting guide,
      it's a normal M6.
  - by: jens
    text: We have M6 in every drawer. In the canteen they probably have M6.
  - by: ute
    text: Can the chart show the shift changes also? As a vertical line.
  - by: sofia
    text: I'll add that. Shall I send it as a PDF?
  - by: ute
    text: PDF is fine. We must now free the room, the apprentices have their examination here at two.
- id: e3
  kind: email
  at: 2026-03-19
  subject: 'AW: Chart with shift lines'
  passages:
  - by: jens
    text: 'Dear Ms Lind, the chart is now good. Only the night shift begins at 22:00 and not at 23:00, perhaps this
      is a matter of the time zone. For your question about column D: this is the process step, where 1 means roughing
      and 2 means finishing. The paper drawing of the housing I can scan on Monday. All apprentices have passed,
      by the way, and there was cake.'
- id: e4
  kind: email
  at: 2026-04-08
  subject: Change of responsibility
  passages:
  - by: jens
    text: 'Dear Ms Lind,


      I leave Kessler at the end of this week, and unfortunately there is nobody here who will carry your project
      further. I go to a wind turbine builder near Husum, closer to my parents. The two loan sensors are packed
      and wait at the goods entrance. Your courier should ask for Mr Pohl and come before 15:00. It was a pleasant
      cooperation and I learned much about bearings.


      Jens Albrecht'
- id: e5
  kind: email
  at: 2026-04-21
  subject: 'AW: Following up'
  passages:
  - by: ute
    text: 'Dear Ms Lind,


      thank you for your messages. Our automation group has meanwhile written its own monitoring on the existing
      controllers, and the plant prefers to continue with this. Dr. Seidel, who alone releases investments for the
      site, has declined your offer. The trouble with the spindles is of course still there. Please confirm that
      our data from January has been deleted from your servers. You may keep me on the list for your technical newsletter,
      but not for the invitations to webinars.


      Ute Hartmann

      Head of Production Technology


      Kessler Antriebe GmbH. Managing directors: see imprint. Our general purchasing conditions are available on
      request.'
- id: e6
  kind: note
  at: 2026-04-22
  subject: Housekeeping
  passages:
  - by: sofia
    text: Asked support to wipe the study workspace and issue the usual confirmation. Courier collected the sensors
      and one has a cracked cap. Changed her mailing preferences. I still have the hotel booked for the Hanover
      fair and need to move it by one night.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: red
    evidence:
    - event: e5
      quote: Dr. Seidel, who alone releases investments for the site, has declined your offer.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Every few weeks a spindle breaks with no warning and then the complete line stands, and our largest
        customer has already put us on probation for the late deliveries.
    - event: e5
      quote: The trouble with the spindles is of course still there.
  meddpicc_champion:
    signal: red
    evidence:
    - event: e4
      quote: I leave Kessler at the end of this week, and unfortunately there is nobody here who will carry your
        project further.
  meddpicc_competition:
    signal: red
    evidence:
    - event: e5
      quote: Our automation group has meanwhile written its own monitoring on the existing controllers, and the
        plant prefers to continue with this.
