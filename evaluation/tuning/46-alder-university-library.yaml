# Invented deal. Model-written and model-labelled.
name: Alder University Library
industry: Higher education
people:
  ruth:
    name: Ruth Penhale
    email: ruth@alder-university-library.example
    side: buyer
  idris:
    name: Idris Cole
    email: idris@alder-university-library.example
    side: buyer
  maya:
    name: Maya Stern
    email: maya@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-10-05
  subject: Digital preservation platform
  passages:
  - by: ruth
    text: 'Dear Maya,


      Thank you for the webinar link. I watched most of it while supervising the reading room. Our special collections include the papers of two poets, a regional mining archive, and the records of a Victorian paper mill, whose process books are surprisingly popular with economic historians. We have about forty terabytes digitised. I am copying Idris, who understands what a checksum is.


      Best, Ruth'
- id: e2
  kind: meeting
  at: 2026-10-14
  subject: Exploratory call
  passages:
  - by: idris
    text: Can you see me? I've got the camera that points up my nose.
  - by: maya
    text: I can see you fine. What prompted you to look at this?
  - by: ruth
    text: To be truthful, nothing is wrong; we've never lost a file and the current arrangement gives us no trouble. One likes to keep abreast.
  - by: maya
    text: Suppose the server room flooded, though. That would be catastrophic, wouldn't it?
  - by: ruth
    text: Well, if it flooded I suppose we'd all be very upset, but it's on the fourth floor.
  - by: idris
    text: How do you handle old formats? We've got some floppy disks from one of the poets.
  - by: maya
    text: We identify the format, keep the original and make a modern copy alongside it.
  - by: idris
    text: Oh, that's tidy. Even for the odd Amstrad ones?
  - by: maya
    text: Most of them. What would you want from a system, if you were choosing?
  - by: idris
    text: We haven't drawn up any requirements, and I don't think we will be.
  - by: ruth
    text: Is that a cat behind you? What a splendid tail.
  - by: maya
    text: That's Biscuit. He attends most of my meetings.
- id: e3
  kind: email
  at: 2026-10-28
  subject: 'Re: Next steps'
  passages:
  - by: maya
    text: Ruth and Idris, I enjoyed our talk. Libraries like yours usually go through a committee in the autumn and sign by the end of January, so I've drafted a timeline along those lines. Does it look right?
  - by: ruth
    text: 'Dear Maya,


      You are very organised. I''m afraid there is no procurement under way and no committee that will be considering one. The library will simply go on using the university''s own storage. We should still be delighted to have you speak at our regional archivists'' day in March, if you could bear it; there is no fee, but the lunch is generally thought to be good and we can reimburse a standard class fare.'
- id: e4
  kind: email
  at: 2026-10-29
  subject: Archivists' day
  passages:
  - by: maya
    text: I would be happy to. Let me know the length of the slot and whether the audience would prefer something practical or a general survey. I can bring a box of obsolete disks to pass around, which tends to wake people up after lunch.
  - by: ruth
    text: Forty minutes, practical, and do bring the disks. I shall send the programme when the printer has been mended.
  - by: idris
    text: If you have a working drive for the three inch ones, could you bring that as well? Ours makes a noise like a wasp in a tin, and I've been reluctant to put anything irreplaceable in it since the incident with the sonnets.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: red
    evidence:
    - event: e2
      quote: We haven't drawn up any requirements, and I don't think we will be.
  meddpicc_decision_process:
    signal: red
    evidence:
    - event: e3
      quote: I'm afraid there is no procurement under way and no committee that will be considering one.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: red
    evidence:
    - event: e2
      quote: To be truthful, nothing is wrong; we've never lost a file and the current arrangement gives us no trouble.
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e3
      quote: The library will simply go on using the university's own storage.
