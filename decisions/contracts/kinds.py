"""What depends on a question's kind. Each is a union, with one member for each kind."""

from decisions.contracts.choose import analysis, answer, diagnostics, insight, view

Answer = answer.ChooseAnswer
Round = view.ChooseRound
Result = view.ChooseResult
Standing = view.ChooseStanding
Flag = view.ChooseFlag
Analysis = analysis.ChooseAnalysis
Insight = insight.Insight
Diagnostics = diagnostics.ChooseDiagnostics
