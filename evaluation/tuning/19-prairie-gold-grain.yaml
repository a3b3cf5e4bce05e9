# Invented deal. Model-written and model-labelled.
name: Prairie Gold Grain, bin sensors
industry: Agriculture
people:
  doug:
    name: Doug Friesen
    email: doug@prairiegold.example
    side: buyer
  marlene:
    name: Marlene Hiebert
    email: marlene@prairiegold.example
    side: buyer
  travis:
    name: Travis Cook
    email: travis@binwatch.example
    side: seller
events:
- id: e1
  kind: note
  at: 2026-09-14
  subject: Stopped by the elevator
  passages:
  - by: travis
    text: Dropped in without an appointment. Trucks were lined up to the highway, so I only got five minutes at
      the scale house. They have twenty-two steel bins and one old wooden annex. Left a brochure and a cap. Marlene
      at the desk said to try again after harvest, or on a day when it rains.
- id: e2
  kind: meeting
  at: 2026-10-20
  subject: Coffee in the scale house
  passages:
  - by: doug
    text: You're the fella with the cap.
  - by: travis
    text: That's me. How'd harvest finish up?
  - by: doug
    text: Oh, not bad, not bad. Canola was a bit light. Wheat made grade, mostly. They pay on protein, eh, that's
      the main criteria, and we were thirteen and a half.
  - by: travis
    text: Good for you. So these cables hang from the roof and read temperature every few feet.
  - by: doug
    text: What happens when you unload? There's a lot of pull on a cable.
  - by: travis
    text: They're rated for two tonnes, and we check the roof first.
  - by: marlene
    text: Does it need internet? Ours comes and goes with the wind.
  - by: travis
    text: It has its own cell modem. Ever had a bin heat on you?
  - by: doug
    text: Had one get a little warm a few years back, might've lost a bit, I wouldn't say it keeps me up nights
      but you do wonder.
  - by: travis
    text: One spoiled bin of canola is half a million dollars.
  - by: doug
    text: Is that right. More coffee?
  - by: travis
    text: Please. What would you be looking for in a system?
  - by: doug
    text: Oh, I dunno, somebody close by to fix it, I suppose, and not too dear, I haven't given it much thought.
  - by: marlene
    text: He wants it to work on his flip phone.
  - by: travis
    text: It can send a plain text message.
  - by: doug
    text: The outfit that sold us the fans has something like this too, they were going to drop off a price, haven't
      seen it yet. You curl at all?
  - by: travis
    text: Badly.
  - by: doug
    text: We're short a second on Thursdays. Marlene's rink were club champions last year, she won't tell you herself.
  - by: marlene
    text: I would so.
- id: e3
  kind: email
  at: 2026-10-26
  subject: Roof drawings
  passages:
  - by: travis
    text: Hi Marlene, thanks for the coffee last week. When Doug has a minute, could you send me the height and
      width of each bin, and the maker's name if it is still readable? A photo is fine. I think I also drove off
      with your scale house pen, the one with the spoon taped to it, and will bring it back next time I am by.
- id: e4
  kind: email
  at: 2026-11-02
  subject: Bin measurements
  passages:
  - by: marlene
    text: 'Travis,


      Doug asked me to send the bin sizes, so I have taken a picture of the sheet on the wall. Numbers 7 and 8 are
      the hopper bottoms. There is no number 13. The ladder on 15 is not to be trusted, so please do not send anybody
      up it.


      The Christmas supper is December 5 at the Legion and suppliers usually give a door prize. No more caps, please,
      as we have plenty.


      Marlene Hiebert

      Office Manager and Secretary-Treasurer'
- id: e5
  kind: email
  at: 2026-11-04
  subject: 'Re: Bin measurements'
  passages:
  - by: travis
    text: Thanks Marlene, I can read everything except bin 19, where there is a thumbtack in the way. I will work
      out the cable lengths this week. Put us down for a ham. If Doug is still short on Thursday I can bring my
      own broom, though he may regret asking.
- id: e6
  kind: email
  at: 2026-11-05
  subject: Bin 19
  passages:
  - by: marlene
    text: It is thirty-six feet across, the same as 18. The draw is at seven, and you will need clean shoes for
      the ice. The roads are supposed to be bad, so leave early.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: yellow
    evidence:
    - event: e2
      quote: Oh, I dunno, somebody close by to fix it, I suppose, and not too dear, I haven't given it much thought.
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: yellow
    evidence:
    - event: e2
      quote: Had one get a little warm a few years back, might've lost a bit, I wouldn't say it keeps me up nights
        but you do wonder.
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e2
      quote: The outfit that sold us the fans has something like this too, they were going to drop off a price,
        haven't seen it yet.
