# Invented deal. Model-written and model-labelled.
name: Solvane Energy
industry: Renewable energy
people:
  ingrid:
    name: Ingrid Falk
    email: ingrid@solvane-energy.example
    side: buyer
  mateo:
    name: Mateo Ruiz
    email: mateo@solvane-energy.example
    side: buyer
  charles:
    name: Charles Obi
    email: charles@solvane-energy.example
    side: buyer
  beth:
    name: Beth Lowry
    email: beth@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-05-04
  subject: Blade inspection
  passages:
  - by: mateo
    text: Beth, attached are the coordinates for the three wind farms. The one near Soria has a nesting restriction until July, so no flights there. Wind is usually calmest before ten. Our technicians can meet your pilot at the substation, where there is a toilet and sometimes phone signal.
- id: e2
  kind: meeting
  at: 2026-05-19
  subject: Pilot readout
  passages:
  - by: beth
    text: We flew twelve turbines in a day. This is the leading edge of number nine, and you can zoom right in.
  - by: mateo
    text: Uf. That is lightning?
  - by: beth
    text: Erosion, we think. The lightning one is next.
  - by: ingrid
    text: Can these be exported into our maintenance system, or is it another portal? I have so many portals.
  - by: beth
    text: There's an export, and an API.
  - by: ingrid
    text: To be clear on how we'll pick, it's detection rate on cracks against our rope team's findings, and a report back inside 48 hours.
  - by: mateo
    text: Last winter we lost a complete blade from a crack that nobody saw, and the machine was stopped for the four best months.
  - by: beth
    text: That's what we want to prevent. Is Charles joining?
  - by: ingrid
    text: He's double-booked, as ever. I'll send him the pictures, he likes pictures.
- id: e3
  kind: slack
  at: 2026-05-21
  subject: Project channel
  passages:
  - by: mateo
    text: The pilot forgot a battery charger in the substation, I have it in my van.
  - by: beth
    text: Thank you! He's been blaming the airline.
  - by: mateo
    text: Also, I am writing the business case for you in my evenings, and I asked for a slot with Charles to defend it personally. Do you have the photo of number nine without the watermark?
- id: e4
  kind: email
  at: 2026-06-02
  subject: Decision path
  passages:
  - by: charles
    text: 'Beth,


      Mateo has been to see me. The operations budget sits with me, and I am prepared to commit 260,000 euros of it to this. The return I expect is unplanned blade downtime cut from 1,900 hours a year to 700. I am in Oslo for the rest of the week. Please keep Ingrid copied, since she reads things.


      Charles Obi'
- id: e5
  kind: email
  at: 2026-06-09
  subject: Contracting
  passages:
  - by: ingrid
    text: Beth, I believe we will need a framework agreement and some sort of aviation insurance check, but procurement has not come back to me on who does it or when. Meanwhile, could your team rename the turbines in the portal to match our numbering? Yours starts from the north and ours from the road, and it has already caused one unnecessary climb.
  - by: beth
    text: Renamed this morning, with my apologies to whoever did the climbing.
- id: e6
  kind: note
  at: 2026-06-10
  subject: Housekeeping
  passages:
  - by: beth
    text: Charger is being posted back. Check the drone permit renewal dates for Spain before the summer, and update the case study template with the new logo.
  - by: beth
    text: The pilot has asked for a different hotel next time, as the last one shared a wall with the village bell tower and he heard every quarter hour.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e4
      quote: The return I expect is unplanned blade downtime cut from 1,900 hours a year to 700.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e4
      quote: The operations budget sits with me, and I am prepared to commit 260,000 euros of it to this.
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: To be clear on how we'll pick, it's detection rate on cracks against our rope team's findings, and a report back inside 48 hours.
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e5
      quote: I believe we will need a framework agreement and some sort of aviation insurance check, but procurement has not come back to me on who does it or when.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Last winter we lost a complete blade from a crack that nobody saw, and the machine was stopped for the four best months.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e3
      quote: Also, I am writing the business case for you in my evenings, and I asked for a slot with Charles to defend it personally.
  meddpicc_competition: null
