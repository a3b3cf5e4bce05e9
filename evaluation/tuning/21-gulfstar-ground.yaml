# Invented deal. Model-written and model-labelled.
name: Gulfstar Ground Services, turnaround tracking
industry: Aviation services
people:
  faisal:
    name: Faisal Rahman
    email: faisal@gulfstarground.example
    side: buyer
  leila:
    name: Leila Mansour
    email: leila@gulfstarground.example
    side: buyer
  graham:
    name: Graham Tait
    email: graham@gulfstarground.example
    side: buyer
  nina:
    name: Nina Kovac
    email: nina@apronview.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-04-02
  subject: Airside passes
  passages:
  - by: leila
    text: 'Dear Nina,


      Kindly send passport copies for yourself and your technician by Sunday. The approval process for an airside
      visitor pass takes five working days and needs a signature from airport police. No photography is allowed
      on the apron without an escort. It will be around 38 degrees, so bring a hat that can be tied on.


      Leila Mansour

      Office of the COO'
- id: e2
  kind: meeting
  at: 2026-04-14
  subject: Stand 22 and debrief
  passages:
  - by: graham
    text: You'll want to stand behind the line. So that's chocks on, and the clock starts now.
  - by: nina
    text: And who writes down the time?
  - by: graham
    text: That lad with the clipboard, when he remembers. Right, come inside, I can't hear myself.
  - by: nina
    text: Thanks. That's better. The camera would pick up each step, doors, belt, fuel, catering.
  - by: graham
    text: At night as well? And in a sandstorm?
  - by: nina
    text: Night's fine. In a sandstorm it sees about what you see.
  - by: faisal
    text: Then nothing. Ms Kovac, I'll give you the figure I am measured on. Delay penalties to the airlines cost
      us four million dirhams last year, and I have committed to bring that to two and a half. I hold the funds
      for this programme and the last word on it, and you have my backing.
  - by: nina
    text: Thank you. Is there someone who'd drive it day to day, who'd make the case to the shift managers?
  - by: faisal
    text: Frankly no, I asked and not one of my managers was willing to sponsor it, so you have no advocate down
      on the ramp.
  - by: graham
    text: Don't look at me, I retire in June. Where does the camera mount, on the light mast?
  - by: nina
    text: Mast or the bridge. It needs power and that's all.
  - by: graham
    text: The masts get washed on Sundays. With some enthusiasm.
  - by: nina
    text: It'll survive. How many stands are there in all?
  - by: graham
    text: Thirty-one, and four remote ones where we park the things nobody's come back for.
- id: e3
  kind: note
  at: 2026-04-15
  subject: Survey
  passages:
  - by: nina
    text: Masts are twenty-five metres and have spare power at the base. Stand 9 is partly hidden by the terminal
      roof and would need a second camera. Technician lost his hat to a departing jet. Graham has been there for
      twenty-six years and is moving to Portugal. Return flight changed to Thursday morning.
- id: e4
  kind: email
  at: 2026-04-20
  subject: Mast drawings
  passages:
  - by: graham
    text: Nina, drawings attached, such as they are. The ones for stands 1 to 12 are from the original build and
      the rest were done by a contractor who seems to have had a grudge against north. The junction boxes take a
      triangular key. If your technician wants to go up again he will need the cherry picker, which lives behind
      the fire station and starts on the third try.
- id: e5
  kind: email
  at: 2026-04-27
  subject: Documents
  passages:
  - by: leila
    text: 'Dear Nina,


      Thank you for the survey report, which I have printed for Mr Rahman. The NDA is done, but I am told a foreign
      supplier may also need a local agent or a trade licence before we can contract, and Legal has not yet confirmed
      which. Your draft agreement is in their queue with no date given.


      Please return the two visitor passes by courier, as security count them. A hat was found near the perimeter
      fence, though I am afraid it is not in a condition to be sent. Our office hours will change for the Eid holiday
      at the end of May.


      Kind regards,

      Leila


      Any views expressed are those of the sender, who has no authority to enter into commitments on behalf of the
      company.'
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: Delay penalties to the airlines cost us four million dirhams last year, and I have committed to bring
        that to two and a half.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: I hold the funds for this programme and the last word on it, and you have my backing.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e5
      quote: The NDA is done, but I am told a foreign supplier may also need a local agent or a trade licence before
        we can contract, and Legal has not yet confirmed which.
    - event: e5
      quote: Your draft agreement is in their queue with no date given.
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: red
    evidence:
    - event: e2
      quote: Frankly no, I asked and not one of my managers was willing to sponsor it, so you have no advocate down
        on the ramp.
  meddpicc_competition: null
