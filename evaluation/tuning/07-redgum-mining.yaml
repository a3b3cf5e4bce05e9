# Invented deal. Model-written and model-labelled.
name: Redgum Minerals, contractor induction
industry: Mining
people:
  shane:
    name: Shane Doyle
    email: shane@redgumminerals.example
    side: buyer
  lachlan:
    name: Lachlan Wu
    email: lachlan@redgumminerals.example
    side: buyer
  bree:
    name: Bree Santos
    email: bree@redgumminerals.example
    side: buyer
  fiona:
    name: Fiona Kerr
    email: fiona@gatepass.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-02-10
  subject: Site call
  passages:
  - by: shane
    text: You there? Yeah, sorry, I'm in the ute, it's the only place with aircon.
  - by: fiona
    text: No worries. What is it out there today?
  - by: shane
    text: Forty-four. The birds are walking.
  - by: fiona
    text: I'll be quick, then. Tell me about shutdowns.
  - by: shane
    text: So we fly in three hundred contractors and they sit in a shed for a day and a half on full pay while two
      admins photocopy their tickets, it's killing us. Get that from twelve hours a head to two and it's four hundred
      and fifty grand a shutdown, I've had our accountant check it.
  - by: fiona
    text: They'd do it all on their phone before they fly.
  - by: shane
    text: Some of these blokes have phones older than my kids.
  - by: fiona
    text: It's just a web page, there's nothing to install. There's a kiosk mode too.
  - by: bree
    text: Does it do the photo for the badge? Ours all look like mugshots.
  - by: fiona
    text: It does, though I can't promise they'll look better.
  - by: bree
    text: And can we keep our own video? The one with the snake. Everyone remembers the snake.
  - by: fiona
    text: Upload whatever you like, up to two gigs.
- id: e2
  kind: email
  at: 2026-02-18
  subject: Where we're at
  passages:
  - by: bree
    text: 'Hi Fiona,


      Video is on the shared link. Shane has been selling this to every superintendent on site, and he told the
      GM he''d put his own bonus on it working. From here it''s a two-week trial at the March mini-shut, then the
      site leadership team votes on 2 April.


      Flights go Tuesdays and Thursdays from the charter terminal, not the main one. Bag limit is ten kilos and
      they do weigh it. Let me know your boot size and whether you eat meat.


      Cheers,

      Bree'
- id: e3
  kind: email
  at: 2026-03-05
  subject: Badges
  passages:
  - by: shane
    text: Fiona, had a look at the badge mock-up. Can you make the name bigger and the logo smaller, nobody's ever
      needed to shout a logo across a workshop. Orange stripe for confined space, blue for heights. The camp's got
      a darts comp on the night you're here and we're a player short, so consider yourself entered. Bring your own
      pillow if you're fussy. Road's open again after the storm.
- id: e4
  kind: note
  at: 2026-03-19
  subject: Back from site
  passages:
  - by: fiona
    text: Kiosk worked once we moved it out of the sun. Dust gets into the badge printer, so pack a cover next time.
      The process plant is a twenty-minute drive from camp. Three people asked for a bigger font. Saw the snake
      video four times and no actual snakes.
- id: e5
  kind: email
  at: 2026-03-24
  subject: Supplier set-up
  passages:
  - by: lachlan
    text: 'Fiona,


      I look after contracts in the Perth office and have been asked to get ahead on this one. Our legal team has
      accepted your agreement without changes and your vendor registration is complete. If the vote goes your way,
      I raise the purchase order the next day and it goes out for electronic signature, which takes about 48 hours.


      Your letterhead shows a Brisbane address and your website shows Sydney. Which should I use for the Christmas
      card list? I am away over Easter, but only for the long weekend.


      Lachlan Wu

      Contracts Specialist


      Redgum acknowledges the Traditional Owners of the lands on which we work.'
- id: e6
  kind: email
  at: 2026-03-25
  subject: 'Re: Supplier set-up'
  passages:
  - by: fiona
    text: Thanks Lachlan. Brisbane is right, and the website is overdue for a tidy. I have also posted back the
      hard hat that I walked off with, addressed to Bree. Enjoy the break, and I hope the weather holds for it.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: Get that from twelve hours a head to two and it's four hundred and fifty grand a shutdown, I've had
        our accountant check it.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e2
      quote: From here it's a two-week trial at the March mini-shut, then the site leadership team votes on 2 April.
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e5
      quote: Our legal team has accepted your agreement without changes and your vendor registration is complete.
    - event: e5
      quote: If the vote goes your way, I raise the purchase order the next day and it goes out for electronic signature,
        which takes about 48 hours.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: So we fly in three hundred contractors and they sit in a shed for a day and a half on full pay while
        two admins photocopy their tickets, it's killing us.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e2
      quote: Shane has been selling this to every superintendent on site, and he told the GM he'd put his own bonus
        on it working.
  meddpicc_competition: null
