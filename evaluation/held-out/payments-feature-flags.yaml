# Invented deal. Model-written and model-labelled.
name: "Tillo Pay, release management"
industry: "Financial technology"
people:
  wen: {name: Wen Jie Koh, email: wenjie@tillopay.example, side: buyer}
  anika: {name: Anika Rao, email: anika@tillopay.example, side: buyer}
  sam: {name: Sam Okafor, email: sam@switchyard.example, side: seller}
events:
  - id: e1
    kind: slack
    at: 2026-06-01
    subject: "Shared channel"
    passages:
      - {by: wen, text: "hey is there a kotlin sdk or only java"}
      - {by: sam, text: "Both! The Kotlin one has coroutine support. Link is pinned at the top."}
      - {by: wen, text: "nice. also your docs dark mode makes the code blocks invisible lol"}
      - {by: sam, text: "Ugh, thanks, reported."}
      - {by: wen, text: "btw I'm going to push hard for this internally, consider me your guy here"}
  - id: e2
    kind: meeting
    at: 2026-06-09
    subject: "Technical session"
    passages:
      - {by: sam, text: "Morning, or, evening for me. Is it raining there? It sounds like applause."}
      - {by: anika, text: "It's four o'clock, it's always raining. Go ahead, we have the room until the yoga people come."}
      - {by: sam, text: "So, rollbacks. I'd guess a bad release is pretty catastrophic for a payments company?"}
      - {by: anika, text: "Catastrophic is a big word. It's a bit annoying lah, sometimes we wait for a redeploy to switch something off, but I'm not sure anybody is losing sleep."}
      - {by: sam, text: "Our customers cut incident time by seventy percent, typically."}
      - {by: anika, text: "Okay. What happens when your service is unreachable, it uses the last value or the default?"}
      - {by: sam, text: "Last value, cached on disk."}
      - {by: wen, text: "And the metrics tab, that's just evaluation counts, right? Can I scrape it?"}
      - {by: sam, text: "There's an endpoint, yes. I'll paste it in the channel."}
      - {by: wen, text: "We run this champion challenger thing for the fraud models, so two models score the same transaction, and I was wondering, just curious, whether a flag can hold JSON or only true false."}
      - {by: sam, text: "JSON up to thirty-two kilobytes."}
      - {by: wen, text: "Okay cool. And when two threads compete for the same cache file?"}
      - {by: sam, text: "There's a lock, the, um, the second process just waits. I can get an engineer to explain it better than I just did."}
      - {by: anika, text: "No need. Sorry, they're outside with their mats already. Send the slides?"}
  - id: e3
    kind: email
    at: 2026-06-10
    subject: "Slides and endpoint"
    passages:
      - {by: sam, text: "Anika, Wen Jie, slides attached, with the scrape config on the last page. I've extended your sandbox by a month and added three more seats. The dark mode bug is fixed as well. I'll be in Singapore for a conference in August and would love a recommendation for chicken rice."}
  - id: e4
    kind: slack
    at: 2026-06-23
    subject: "Shared channel"
    passages:
      - {by: sam, text: "Hi both, saw the sandbox has been quiet. Anything I can help with?"}
      - {by: wen, text: "ah sorry. got moved to the ledger team last week so I can't carry this for you anymore, and tbh nobody has picked it up. pls don't count on me to put in a word, I'm out of those meetings now."}
      - {by: anika, text: "Hi Sam. Two of our engineers put together a toggle service during hack week, and we're going to run with that instead of paying for one. It's ugly but it's ours and it does enough. You can leave the channel open if you like. For chicken rice, skip the famous stall and go to the one three doors down."}
  - id: e5
    kind: note
    at: 2026-06-24
    subject: "Sandbox housekeeping"
    passages:
      - {by: sam, text: "Their sandbox expires on 10 July. Asked support to turn off the automatic reminder emails. Pass the Kotlin question to the docs team, since it is the third time someone couldn't find that page."}
  - id: e6
    kind: email
    at: 2026-06-30
    subject: "Automatic reply: Your sandbox"
    passages:
      - {by: anika, text: "I am on leave until 6 July with limited access to email. For production incidents, page the on-call engineer as usual. For approval of expense claims or leave, please see Farhan. For the office badminton ladder, the sign-up sheet is on the pantry fridge and I am not accepting disputes about the rankings while overseas.\n\nAnika Rao, Head of Platform\nTillo Pay will never ask for your password or one-time code. This email is not an offer, a contract or financial advice."}
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: yellow
    evidence:
      - {event: e2, quote: "It's a bit annoying lah, sometimes we wait for a redeploy to switch something off, but I'm not sure anybody is losing sleep."}
  meddpicc_champion:
    signal: red
    evidence:
      - {event: e4, quote: "got moved to the ledger team last week so I can't carry this for you anymore, and tbh nobody has picked it up."}
      - {event: e4, quote: "pls don't count on me to put in a word, I'm out of those meetings now."}
  meddpicc_competition:
    signal: red
    evidence:
      - {event: e4, quote: "Two of our engineers put together a toggle service during hack week, and we're going to run with that instead of paying for one."}
      - {event: e4, quote: "It's ugly but it's ours and it does enough."}
