# Invented deal. Model-written and model-labelled.
name: Maison Verel, returns platform
industry: Fashion e-commerce
people:
  claire:
    name: Claire Dumont
    email: claire@maisonverel.example
    side: buyer
  idris:
    name: Idris Benali
    email: idris@maisonverel.example
    side: buyer
  oscar:
    name: Oscar Hale
    email: oscar@backloop.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-01-08
  subject: 'Re: Returns after the holidays'
  passages:
  - by: claire
    text: 'Hello Oscar,


      Happy new year. You write at the right moment. We have nine thousand parcels unopened in the warehouse, customers
      wait a month for refunds, and they are tearing us apart in the reviews. I can do Tuesday at 14h. Please do
      not send the presentation in advance, I will not read it.


      Claire'
- id: e2
  kind: meeting
  at: 2026-01-13
  subject: Demonstration
  passages:
  - by: oscar
    text: So the shopper picks the item, picks a reason, and before we offer a refund we offer another size.
  - by: claire
    text: The typeface, we can change it? That one is a crime.
  - by: oscar
    text: Anything you like. It can look exactly like your site.
  - by: idris
    text: And the label, it's a QR code? Nobody has a printer.
  - by: oscar
    text: QR code at the pickup point. It's a totally paperless process.
  - by: idris
    text: Which carriers in Belgium and Switzerland?
  - by: oscar
    text: Three in Belgium, two in Switzerland, with the customs form.
  - by: claire
    text: 'I tell you how I will choose: the one that plugs into our warehouse software with no development, and
      that is live before the summer sales. If it is a little more expensive I don''t care.'
  - by: oscar
    text: We've a ready connector, so about three weeks. Who else gets a say?
  - by: idris
    text: So, we test on the Belgian shop in February, Claire and I compare the results on the third of March, and
      the founders give the yes or no at their Monday meeting just after.
  - by: oscar
    text: Great. If I could show you a third of refunds turning into exchanges, would that be a win?
  - by: claire
    text: If my grandmother had wheels she would be a bicycle. Show me the warehouse screen.
  - by: oscar
    text: Here. They scan, they grade it A, B or C, done.
  - by: idris
    text: There's a grade for smells of perfume? It's very frequent.
  - by: oscar
    text: You can add one.
- id: e3
  kind: email
  at: 2026-01-16
  subject: Typeface
  passages:
  - by: claire
    text: Oscar, here is our typeface, with the licence. Use the light weight for titles and never the bold. The
      beige in your mock-up is not our beige, so I have given the exact code below. Please also remove the little
      cartoon box that smiles, as our customers are adults. The photograph on the first page is from two seasons
      ago and the model has since become a dentist. Idris will send another one.
- id: e4
  kind: slack
  at: 2026-01-22
  subject: Connector
  passages:
  - by: idris
    text: The test key works. I get an error 422 on items with two colours, for example écru/noir. I think it is
      the slash.
  - by: oscar
    text: It is the slash. Fix goes out tonight.
  - by: idris
    text: Merci. Also your French says retourner where we would say renvoyer. Not wrong, only a bit Canadian.
  - by: oscar
    text: Send me a list and I'll pass it along.
- id: e5
  kind: email
  at: 2026-02-05
  subject: Belgium is live
  passages:
  - by: idris
    text: 'Oscar,


      The portal has been on since Monday and the first parcels have arrived. Someone returned a coat with a sandwich
      in the pocket. To answer your question, no, we are not speaking to any other provider, and we have ruled out
      both making it ourselves and leaving things as they are.


      Claire is at the shows until the 12th and will not be reachable. The list of wording changes is attached,
      forty lines, most of them about commas. Can the daily export arrive before seven, when the first shift starts?


      Idris Benali

      E-commerce Operations


      Discover the spring collection. Free delivery from 150 euros. See terms and conditions.'
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: 'I tell you how I will choose: the one that plugs into our warehouse software with no development,
        and that is live before the summer sales.'
    - event: e2
      quote: If it is a little more expensive I don't care.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e2
      quote: So, we test on the Belgian shop in February, Claire and I compare the results on the third of March,
        and the founders give the yes or no at their Monday meeting just after.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: We have nine thousand parcels unopened in the warehouse, customers wait a month for refunds, and they
        are tearing us apart in the reviews.
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e5
      quote: To answer your question, no, we are not speaking to any other provider, and we have ruled out both
        making it ourselves and leaving things as they are.
