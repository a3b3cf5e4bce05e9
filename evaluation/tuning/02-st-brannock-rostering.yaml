# Invented deal. Model-written and model-labelled.
name: St Brannock Hospitals, nurse rostering
industry: Healthcare
people:
  moira:
    name: Moira Keane
    email: moira@stbrannock.example
    side: buyer
  tariq:
    name: Tariq Bashir
    email: tariq@stbrannock.example
    side: buyer
  helen:
    name: Helen Voss
    email: helen@stbrannock.example
    side: buyer
  owen:
    name: Owen Price
    email: owen@rotawell.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-05-12
  subject: Demonstration for nursing leads
  passages:
  - by: owen
    text: Can everyone see the ward view? It should be mostly blue.
  - by: moira
    text: We can see your calendar, love. You've the dentist at four.
  - by: owen
    text: Ah. There. So each row's a nurse, and you drag a shift across like that.
  - by: moira
    text: What's the little triangle?
  - by: owen
    text: That's a rest rule warning. You can hover for the detail. The example ward is a pain clinic, so there
      aren't any nights on it.
  - by: moira
    text: Right. See, my ward sisters are doing the rota at their kitchen tables on a Sunday, unpaid, and two have
      handed in their notice over it.
  - by: tariq
    text: Can I jump in, sorry, I've another call. Whatever we take has to write straight into our payroll system
      and keep the data in the UK, and if it can't do both it's out.
  - by: owen
    text: Yes to both, and I'll send the diagram. Would you say you could take a million off agency spend with this?
  - by: moira
    text: I wouldn't say anything of the sort before lunch. Can you change the colours? One of my matrons is colour-blind.
  - by: owen
    text: There's a pattern mode, stripes and dots.
  - by: moira
    text: Oh, that's nice. And does it print? They do like one on the fridge.
  - by: owen
    text: A3 or A4, by week or by month.
- id: e2
  kind: email
  at: 2026-05-19
  subject: Next stages
  passages:
  - by: helen
    text: 'Dear Mr Price,


      Thank you for attending last week. The evaluation panel will score submissions on 9 June, and its recommendation
      goes to the Investment Committee for a final decision on 25 June. Marks are weighted sixty per cent to quality
      and forty per cent to whole-life cost. Any award will be made on our standard framework call-off terms, after
      a data protection impact assessment and a ten-day standstill. Please keep attachments under 10 MB, as our
      gateway discards larger ones without warning.


      Yours sincerely,

      Helen Voss

      Procurement Officer


      This message does not constitute an offer or a contract. No employee may bind the Trust by email. If you have
      received it in error, please delete it.'
- id: e3
  kind: note
  at: 2026-05-20
  subject: Upload checklist
  passages:
  - by: owen
    text: Portal login works after the reset. Need to compress the screenshots and replace the old office address
      on the cover. Parking at the main site took thirty-five minutes, so take the train next time. Ask design for
      the striped version of the ward view.
- id: e4
  kind: email
  at: 2026-05-27
  subject: 'Re: Diagram'
  passages:
  - by: tariq
    text: 'Owen,


      Diagram received, thanks, and it is readable this time. The box marked staging can go, as we call that pre-production
      here and it will only confuse people. You will have gathered that ShiftHarbour is bidding too, and I couldn''t
      tell you which way the panel leans. I am on a course on Monday and Tuesday. The test account you made for
      me has my surname spelt with two s''s, which is no great matter, but I would rather it were right.


      Do you have a short video of the phone app? The one on your website has no captions and our desktops have
      no speakers.


      Tariq'
- id: e5
  kind: email
  at: 2026-06-01
  subject: Photograph
  passages:
  - by: moira
    text: Owen, I tried the stripes on my colour-blind matron and she says they look like a deckchair, but she can
      read them. You left a charger in the seminar room, and it is now with the porters. I will be hard to reach
      on Thursday, as it is the staff awards and I am handing out the prize for infection control champion. I hope
      the dentist was kind to you.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e1
      quote: Whatever we take has to write straight into our payroll system and keep the data in the UK, and if
        it can't do both it's out.
    - event: e2
      quote: Marks are weighted sixty per cent to quality and forty per cent to whole-life cost.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e2
      quote: The evaluation panel will score submissions on 9 June, and its recommendation goes to the Investment
        Committee for a final decision on 25 June.
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e2
      quote: Any award will be made on our standard framework call-off terms, after a data protection impact assessment
        and a ten-day standstill.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: See, my ward sisters are doing the rota at their kitchen tables on a Sunday, unpaid, and two have handed
        in their notice over it.
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e4
      quote: You will have gathered that ShiftHarbour is bidding too, and I couldn't tell you which way the panel
        leans.
