# Invented deal. Model-written and model-labelled.
name: Andes Link Telecom
industry: Telecommunications
people:
  rodrigo:
    name: Rodrigo Vidal
    email: rodrigo@andes-link-telecom.example
    side: buyer
  ximena:
    name: Ximena Soto
    email: ximena@andes-link-telecom.example
    side: buyer
  paula:
    name: Paula Grant
    email: paula@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-11-02
  subject: Churn analytics RFP
  passages:
  - by: ximena
    text: 'Dear supplier,


      We confirm the reception of your response within the deadline. Questions must be sent only through the portal. The evaluation has three stages: written scoring until 13 November, presentations of finalists on the 19th, and award by the purchasing committee on 4 December. The technical fit counts 50 percent, the economic offer 30 and the experience in Latin American operators 20.


      Sincerely,

      Ximena Soto

      Sourcing'
- id: e2
  kind: meeting
  at: 2026-11-19
  subject: Finalist presentation
  passages:
  - by: rodrigo
    text: You have forty-five minutes, and Ximena has a little bell.
  - by: paula
    text: I'll try not to hear it. This list is every subscriber, ranked by how likely they are to leave in the next month. We run a champion and a challenger model side by side, and promote whichever is more accurate.
  - by: rodrigo
    text: How often it retrains?
  - by: paula
    text: Weekly by default.
  - by: rodrigo
    text: And prepaid? Prepaid does not cancel, it only goes silent.
  - by: paula
    text: We define it as thirty days without a top-up, but you can change that. We believe that we can save you eleven million dollars a year.
  - by: rodrigo
    text: All the suppliers believe beautiful things. The call centre can see the reason, or only the score?
  - by: paula
    text: The top three reasons, in plain Spanish.
  - by: ximena
    text: I remind you that there are two other finalists, Retenia and Kurva, and the three of you are very close in points.
  - by: paula
    text: Understood. Was that a tremor?
  - by: rodrigo
    text: A small one. We don't stand up for less than six. Continue, please.
- id: e3
  kind: email
  at: 2026-11-26
  subject: Notice to finalists
  passages:
  - by: ximena
    text: 'Dear supplier,


      The awarded company must deliver a performance bond and the anti-corruption declaration within ten days, after which Legal issues our standard contract for signature before a notary. The portal will be under maintenance this Saturday from 22:00. Those who left material in the presentation room may collect it in reception on the first floor until the end of the month, after which it will be recycled.


      Sincerely'
- id: e4
  kind: note
  at: 2026-11-27
  subject: Status
  passages:
  - by: paula
    text: Rodrigo asked the most questions and walked me to the lift, which I take as a good sign. No contact is allowed outside of the portal, so there's little to do except wait. Asked our Santiago partner to collect the banner stand. My return flight was rebooked through Lima, and the airline still has my suitcase, with the good clicker inside it. Remind the solutions team to shut down the demo cluster, since it has been running all week.
- id: e5
  kind: email
  at: 2026-11-30
  subject: Collection of material
  passages:
  - by: ximena
    text: Dear supplier, we inform that a person came today to collect your banner but took by error the one of the cafeteria, with the menu of the week. We would be grateful for its return. Yours remains in reception.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e1
      quote: The technical fit counts 50 percent, the economic offer 30 and the experience in Latin American operators 20.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e1
      quote: 'The evaluation has three stages: written scoring until 13 November, presentations of finalists on the 19th, and award by the purchasing committee on 4 December.'
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e3
      quote: The awarded company must deliver a performance bond and the anti-corruption declaration within ten days, after which Legal issues our standard contract for signature before a notary.
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e2
      quote: I remind you that there are two other finalists, Retenia and Kurva, and the three of you are very close in points.
