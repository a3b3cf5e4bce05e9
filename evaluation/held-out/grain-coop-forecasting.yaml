# Invented deal. Model-written and model-labelled.
name: "Cooperativa Vale Dourado, intake scheduling"
industry: "Agriculture"
people:
  marcos: {name: Marcos Tavares, email: marcos@valedourado.example, side: buyer}
  helena: {name: Helena Kuhn, email: helena@valedourado.example, side: buyer}
  priya: {name: Priya Nair, email: priya@yardslot.example, side: seller}
events:
  - id: e1
    kind: meeting
    at: 2026-08-04
    subject: "First conversation"
    passages:
      - {by: marcos, text: "You hear me? The internet here is from a tower on top of the silo, so when there is wind, it's, it comes and goes."}
      - {by: priya, text: "Loud and clear. How's the corn?"}
      - {by: marcos, text: "Almost finished, thanks God. Now we wash everything and start to worry about the soy."}
      - {by: priya, text: "Worry why?"}
      - {by: marcos, text: "In February the line of trucks goes six kilometres on the highway, the drivers sleep there, and our own members give up and deliver to the trading company. Each one that turns around, it's grain we never see again."}
      - {by: priya, text: "And with booked slots, what would you be aiming at?"}
      - {by: marcos, text: "We measured, the average wait is nine hours, and the goal we wrote in the plan is two. The drivers, they need to install something? Because many have a very old phone, with the screen all broken."}
      - {by: priya, text: "No, it works by text message. They get a number and a time."}
      - {by: marcos, text: "And if he arrives early? They all arrive early, it's a religion."}
      - {by: priya, text: "He goes in a standby lane. I'll show you next time, with a little animation."}
  - id: e2
    kind: email
    at: 2026-08-12
    subject: "Helena will join"
    passages:
      - {by: marcos, text: "Priya, good afternoon. On Saturday I drove to the farms of three council members to show them your video, because I want this approved and they listen to me. I also convinced Dona Helena to give you an hour, and I will send you before the questions she is going to ask. Please speak a little slowly. Our time is three hours behind Greenwich."}
  - id: e3
    kind: meeting
    at: 2026-08-20
    subject: "With the president"
    passages:
      - {by: helena, text: "Marcos tells me you have never eaten pinhão. This we must correct."}
      - {by: priya, text: "I'm told it's a kind of giant pine nut?"}
      - {by: helena, text: "More or less. You cook it forty minutes and then you fight with the shell. So, I saw the little trucks moving, very pretty."}
      - {by: priya, text: "Thank you. May I ask how the funding works on your side?"}
      - {by: helena, text: "The council gives its opinion, but the investment fund is under my pen, and I have already separated the amount for this. For me the account is simple, if we keep forty thousand tonnes that today go away, it pays in one harvest."}
      - {by: priya, text: "And the steps?"}
      - {by: helena, text: "First Marcos visits your client in Rosario on the second of September, after that the council hears him on the fifteenth, and the next morning I give you yes or no."}
      - {by: marcos, text: "I have to find my passport. No, for Argentina I don't need. Good."}
      - {by: priya, text: "And contracts?"}
      - {by: helena, text: "We never contracted a foreign company, so I suppose our lawyer will want a translation and there is something with the tax, but I can't tell you yet what or how long. Marcos, the window, it's raining on the printer."}
  - id: e4
    kind: slack
    at: 2026-08-21
    subject: "Rosario visit"
    passages:
      - {by: priya, text: "Can someone who speaks Portuguese or brave Spanish meet Marcos at the airport on the 2nd? He lands at 10:35. He has asked whether he can climb the elevator tower, so please check about a spare harness."}
  - id: e5
    kind: email
    at: 2026-08-26
    subject: "Flight"
    passages:
      - {by: marcos, text: "Priya, the airline changed my flight and now I arrive 13:10, with a connection in Buenos Aires where I must change of airport, imagine. My boot is number 43. I am taking a bag of pinhão for your colleague to send to you, but I don't know if the customs will have the same opinion. It's cold there now? Here it made frost yesterday.\n\nAbraço,\nMarcos"}
labels:
  meddpicc_metrics:
    signal: green
    evidence:
      - {event: e1, quote: "We measured, the average wait is nine hours, and the goal we wrote in the plan is two."}
      - {event: e3, quote: "For me the account is simple, if we keep forty thousand tonnes that today go away, it pays in one harvest."}
  meddpicc_economic_buyer:
    signal: green
    evidence:
      - {event: e3, quote: "The council gives its opinion, but the investment fund is under my pen, and I have already separated the amount for this."}
      - {event: e3, quote: "First Marcos visits your client in Rosario on the second of September, after that the council hears him on the fifteenth, and the next morning I give you yes or no."}
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
      - {event: e3, quote: "The council gives its opinion, but the investment fund is under my pen, and I have already separated the amount for this."}
      - {event: e3, quote: "First Marcos visits your client in Rosario on the second of September, after that the council hears him on the fifteenth, and the next morning I give you yes or no."}
  meddpicc_paper_process:
    signal: yellow
    evidence:
      - {event: e3, quote: "We never contracted a foreign company, so I suppose our lawyer will want a translation and there is something with the tax, but I can't tell you yet what or how long."}
  meddpicc_identify_pain:
    signal: green
    evidence:
      - {event: e1, quote: "In February the line of trucks goes six kilometres on the highway, the drivers sleep there, and our own members give up and deliver to the trading company."}
      - {event: e1, quote: "Each one that turns around, it's grain we never see again."}
      - {event: e1, quote: "We measured, the average wait is nine hours, and the goal we wrote in the plan is two."}
  meddpicc_champion:
    signal: green
    evidence:
      - {event: e2, quote: "On Saturday I drove to the farms of three council members to show them your video, because I want this approved and they listen to me."}
      - {event: e2, quote: "I also convinced Dona Helena to give you an hour, and I will send you before the questions she is going to ask."}
  meddpicc_competition: null
