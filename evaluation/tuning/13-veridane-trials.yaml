# Invented deal. Model-written and model-labelled.
name: Veridane Bio, trial document system
industry: Biotechnology
people:
  sunita:
    name: Sunita Kapoor
    email: sunita@veridanebio.example
    side: buyer
  paul:
    name: Paul Lemaire
    email: paul@veridanebio.example
    side: buyer
  greta:
    name: Greta Olsen
    email: greta@veridanebio.example
    side: buyer
  noah:
    name: Noah Fisk
    email: noah@archivale.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-09-08
  subject: Requirements conversation
  passages:
  - by: noah
    text: I've got us down for forty-five minutes, is that still okay?
  - by: sunita
    text: Thirty, sorry, something landed on me. Paul's dialling in from the lab.
  - by: paul
    text: Hello, yes, ignore the beeping, that's a freezer.
  - by: noah
    text: Tell me a bit about the study.
  - by: sunita
    text: Phase two, chronic knee pain, forty sites. The primary endpoint is a thirty percent reduction in pain
      score at twelve weeks. Inclusion criteria are pretty broad, so enrolment's been quick.
  - by: noah
    text: And the documents live where?
  - by: sunita
    text: Shared drives, inboxes, a cupboard. We did a mock inspection in July and couldn't produce a fifth of what
      they asked for, and if that had been the real one it would've sunk our filing.
  - by: paul
    text: From the quality side there are two non-negotiables, it arrives already validated and the electronic signatures
      are compliant. Everything else is decoration as far as my assessment goes.
  - by: noah
    text: Both standard. I'll share the validation pack.
  - by: paul
    text: How big is it?
  - by: noah
    text: About four hundred pages.
  - by: paul
    text: Marvellous, I have a train journey. Can sites upload from a phone? Some coordinators never sit down.
  - by: noah
    text: They can, and it straightens the photo.
  - by: sunita
    text: What about duplicates? We get the same CV nine times.
  - by: noah
    text: It spots those and asks which to keep.
- id: e2
  kind: email
  at: 2026-09-17
  subject: Update from our side
  passages:
  - by: sunita
    text: 'Noah,


      I''ve gone ahead and booked myself onto the leadership agenda to argue for Archivale, and I have already won
      over Regulatory and IT in the corridor. We did glance at one of the big suites, and our CRO has offered to
      host the files for us, and both are technically still on the table.


      Could you send two slides, without animation? The boardroom screen is from another era. I am in Basel on Monday
      and Tuesday, and back on Wednesday if the trains allow.


      Sunita'
- id: e3
  kind: email
  at: 2026-09-22
  subject: Page numbers
  passages:
  - by: paul
    text: 'Noah, I have started on the pack. The contents page and the actual pages part company somewhere around
      chapter six, which you may wish to mention to whoever looks after it. A question on the viewer: when a document
      has been superseded, is the old one greyed out or hidden? I have no strong view, and merely could not find
      the one I uploaded. The freezer has been repaired, so our next call should be quieter, unless the centrifuge
      takes offence.'
- id: e4
  kind: email
  at: 2026-09-29
  subject: Agreement
  passages:
  - by: greta
    text: 'Dear Noah,


      I am in-house counsel at Veridane. We need three documents, namely the master agreement, a quality agreement
      and a data processing addendum, and I will return comments on all of them by 9 October. Once they are settled,
      our company secretary signs and Finance issues the order within the same week. Please send editable versions,
      since the ones I have are locked. Note that our name ends in an e.


      Kind regards,

      Greta Olsen


      This communication may contain forward-looking statements, and actual results may differ materially owing
      to competition, regulatory decisions and other risks.'
- id: e5
  kind: slack
  at: 2026-09-30
  subject: Veridane files
  passages:
  - by: noah
    text: Who has the password for the Word templates? I've tried the obvious one. Also Paul found a typo on page
      312 of the validation pack, so he really did read it. I said we'd send him a mug. The two slides have gone
      over, no animation, large type, and I checked the spelling of their name three times.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e1
      quote: From the quality side there are two non-negotiables, it arrives already validated and the electronic
        signatures are compliant.
    - event: e1
      quote: Everything else is decoration as far as my assessment goes.
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e4
      quote: We need three documents, namely the master agreement, a quality agreement and a data processing addendum,
        and I will return comments on all of them by 9 October.
    - event: e4
      quote: Once they are settled, our company secretary signs and Finance issues the order within the same week.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: We did a mock inspection in July and couldn't produce a fifth of what they asked for, and if that had
        been the real one it would've sunk our filing.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e2
      quote: I've gone ahead and booked myself onto the leadership agenda to argue for Archivale, and I have already
        won over Regulatory and IT in the corridor.
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e2
      quote: We did glance at one of the big suites, and our CRO has offered to host the files for us, and both
        are technically still on the table.
