"""What depends on a question's kind. Each is a union, with one member for each kind."""

from decisions.contracts.choose import analysis, answer, diagnostics, insight, view
from decisions.contracts.question import AnonymousFlag
from decisions.contracts.rate.analysis import RateAnalysis
from decisions.contracts.rate.answer import RateAnswer
from decisions.contracts.rate.view import RateResult, RateRound, RateStanding

Answer = answer.ChooseAnswer | RateAnswer
Round = view.ChooseRound | RateRound
Result = view.ChooseResult | RateResult
Standing = view.ChooseStanding | RateStanding
Flag = view.ChooseFlag | AnonymousFlag
Analysis = analysis.ChooseAnalysis | RateAnalysis
Insight = insight.Insight
Diagnostics = diagnostics.ChooseDiagnostics
