# Invented deal. Model-written and model-labelled.
name: Cedar Valley School District, bus routing
industry: Education
people:
  lorraine:
    name: Lorraine Tibbs
    email: lorraine@cedarvalleyschools.example
    side: buyer
  hector:
    name: Hector Salas
    email: hector@cedarvalleyschools.example
    side: buyer
  gwen:
    name: Gwen Pruitt
    email: gwen@cedarvalleyschools.example
    side: buyer
  jamie:
    name: Jamie Cole
    email: jamie@routewren.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-01-13
  subject: Transportation office
  passages:
  - by: lorraine
    text: Sit anywhere, move the lost-and-found. That's a trombone, just put it on the floor.
  - by: jamie
    text: Somebody left a trombone on a bus?
  - by: lorraine
    text: Since October. So, okay, what do you need from us.
  - by: jamie
    text: Just how a morning goes.
  - by: lorraine
    text: Well, I'm here at five, I see who's called out, I start moving magnets. We've got kids getting to first
      period twenty-five minutes late every single day, and the parents have started showing up at board meetings
      with signs.
  - by: hector
    text: The magnets are color coded. She won't let anybody touch them.
  - by: jamie
    text: If the software freed up four buses, that would be about a quarter million a year, right?
  - by: lorraine
    text: You'd know better than me what your brochure says. Does it know about the low bridge on Route 9?
  - by: jamie
    text: You mark it once and it never sends a bus there.
  - by: hector
    text: What about kids with two homes? Mom's Monday to Wednesday, Dad's the rest, we've got a lot of that.
  - by: jamie
    text: Each student can have a weekly pattern, up to three addresses.
  - by: hector
    text: I guess the main thing would be, like, easy for the subs to use, and maybe the parent app, but we haven't
      really sat down and made a list.
  - by: lorraine
    text: That's the radio, hang on. Go ahead, twelve. No, tell him he has to sit down. Sorry. Where were we?
  - by: jamie
    text: I was going to ask for your stop list.
  - by: lorraine
    text: Hector can get it off the computer. Some of the stops are just called things like the big oak.
- id: e2
  kind: email
  at: 2026-01-21
  subject: Stop list
  passages:
  - by: hector
    text: Jamie, here is the file, with student names removed. There are 1,140 stops and I fixed the ones I could.
      The oak is at Miller and Third. Ignore the tab labeled Competition, that is the away schedule for the marching
      band. We had a snow day yesterday, which is why this is late. If the map shows a road through the fairground,
      it is gated except in August.
- id: e3
  kind: email
  at: 2026-01-27
  subject: Bell times
  passages:
  - by: hector
    text: Jamie, forgot to give you bell times. Elementary is 8:40, middle is 7:55, high school is 7:25, and everybody
      gets out an hour early on Wednesdays. The Lutheran school rides with us too but keeps its own calendar. I
      will send that when their secretary is back from her cruise.
- id: e4
  kind: email
  at: 2026-02-04
  subject: Purchasing requirements
  passages:
  - by: gwen
    text: 'Good afternoon,


      Mrs. Tibbs forwarded your quote to the business office. The district cannot sign your agreement, because state
      law bars us from accepting its indemnity and automatic renewal clauses, and our attorney has halted the purchase.
      For your records, Superintendent Alvarez has the final say on this expenditure, and he told me on Monday that
      the funds are set aside and he wants it done. Please address future mail to the Annex rather than the high
      school, where it tends to sit for a week.


      Gwen Pruitt

      Business Office

      Home of the 2025 State Wrestling Champions


      Correspondence with the district may be disclosed under the public records act.'
- id: e5
  kind: slack
  at: 2026-02-05
  subject: Cedar Valley map
  passages:
  - by: jamie
    text: Got their stops loaded. Eleven of them geocoded into the reservoir, so I'm fixing those by hand this afternoon.
      Does anybody remember how to mark a road as seasonal? Also, I need the bigger projector for the driver breakfast,
      since the room has no blinds.
- id: e6
  kind: email
  at: 2026-02-09
  subject: Breakfast
  passages:
  - by: lorraine
    text: Jamie, the drivers are back from the morning run by 9:15, so come then. There are forty of them and they
      will eat whatever you bring. No nuts, please. The trombone has been claimed.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e4
      quote: For your records, Superintendent Alvarez has the final say on this expenditure, and he told me on Monday
        that the funds are set aside and he wants it done.
  meddpicc_decision_criteria:
    signal: yellow
    evidence:
    - event: e1
      quote: I guess the main thing would be, like, easy for the subs to use, and maybe the parent app, but we haven't
        really sat down and made a list.
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: red
    evidence:
    - event: e4
      quote: The district cannot sign your agreement, because state law bars us from accepting its indemnity and
        automatic renewal clauses, and our attorney has halted the purchase.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: We've got kids getting to first period twenty-five minutes late every single day, and the parents have
        started showing up at board meetings with signs.
  meddpicc_champion: null
  meddpicc_competition: null
