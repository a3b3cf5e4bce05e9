# Invented deal. Model-written and model-labelled.
name: Nordvik Forsikring, claims intake
industry: Insurance
people:
  ingrid:
    name: Ingrid Solheim
    email: ingrid@nordvik.example
    side: buyer
  anders:
    name: Anders Myhre
    email: anders@nordvik.example
    side: buyer
  luca:
    name: Luca Ferri
    email: luca@claimpath.example
    side: seller
  maya:
    name: Maya Stone
    email: maya@claimpath.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-04-07
  subject: Agenda for Wednesday
  passages:
  - by: ingrid
    text: 'Hi Luca,


      We have the room from ten to twelve. Anders will bring some anonymised water damage cases. Our decision letters
      have to go out in both written forms of Norwegian, so it would be good to see how templates work. At the moment
      Skadeflyt is the favourite here, so you have some ground to make up.


      The airport train is quicker than a taxi.


      Ingrid'
- id: e2
  kind: meeting
  at: 2026-04-15
  subject: Workshop in Oslo
  passages:
  - by: maya
    text: So the customer uploads three photos and, there, it's pulled out the address and the date.
  - by: anders
    text: And if they upload a picture of their dog? This happens.
  - by: maya
    text: It asks politely for another one.
  - by: anders
    text: Good. What is this percentage in the corner?
  - by: maya
    text: How sure it is. You pick the threshold where a handler takes over.
  - by: ingrid
    text: 'I should explain how we judge this. There are three things on our scorecard: accuracy on Norwegian text,
      a full audit trail for the regulator, and that our own people can change the rules without consultants. Price
      matters only if two of you come out level.'
  - by: luca
    text: That's clear. And what would it be worth to you?
  - by: ingrid
    text: We have played with a figure of perhaps fifteen or twenty percent less handling time, but it is a guess,
      nobody has measured the starting point.
  - by: luca
    text: We saw forty at a Danish insurer.
  - by: anders
    text: Well, they are Danish. Can I try it myself? Where do I click?
  - by: maya
    text: Top left. No, the other, yes.
  - by: anders
    text: It is fast, I give you that. Does it read handwriting? The plumbers write on the back of anything.
  - by: maya
    text: Mostly. Try the one with the coffee stain.
  - by: ingrid
    text: We should stop for lunch, the canteen closes at half past twelve. It's fish.
- id: e3
  kind: note
  at: 2026-04-16
  subject: To do
  passages:
  - by: luca
    text: Send the template guide. Anders wants a keyboard shortcut for next case. Maya thinks the date parser mixed
      up day and month on one invoice and will look into it. Expense the train tickets. Their guest wifi blocks
      our video host, so bring recordings on the laptop.
- id: e4
  kind: email
  at: 2026-04-24
  subject: Upload of cases
  passages:
  - by: anders
    text: Hello Maya, the files are now on your server, in folders by month. Some photographs are very dark, since
      people take them in the cellar with the power off. The folder named Legal is only claims for legal expenses
      cover, so you can skip it. I go to the cabin on Friday to look for the last snow, and I will have no telephone
      there, which is the purpose.
- id: e5
  kind: email
  at: 2026-05-06
  subject: Test results
  passages:
  - by: ingrid
    text: 'Hi Luca,


      Anders has finished running the two hundred cases. I must take back what I said in April, because Skadeflyt
      did badly on the dialect cases and is eliminated, which leaves you as our preferred supplier. What remains
      is the architecture council on 19 May and then the executive group, which takes the decision on 2 June.


      May is full of public holidays here, so do not be alarmed by automatic replies. Could you resend the template
      guide? The link opens a page in Italian.


      Best regards,

      Ingrid Solheim

      Claims Development'
- id: e6
  kind: email
  at: 2026-05-07
  subject: 'Re: Test results'
  passages:
  - by: luca
    text: Thank you, Ingrid. Here is the English guide as an attachment, and sorry about that. Maya has fixed the
      day and month problem and added the shortcut that Anders asked for, which is the letter N. The test environment
      will restart on Saturday night for about ten minutes. Have a good seventeenth of May, and I hope the parade
      stays dry.
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
    - event: e2
      quote: We have played with a figure of perhaps fifteen or twenty percent less handling time, but it is a guess,
        nobody has measured the starting point.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: 'There are three things on our scorecard: accuracy on Norwegian text, a full audit trail for the regulator,
        and that our own people can change the rules without consultants.'
    - event: e2
      quote: Price matters only if two of you come out level.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e5
      quote: What remains is the architecture council on 19 May and then the executive group, which takes the decision
        on 2 June.
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e5
      quote: I must take back what I said in April, because Skadeflyt did badly on the dialect cases and is eliminated,
        which leaves you as our preferred supplier.
