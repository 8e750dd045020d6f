"""Computer players: each turns a View into a Decision."""

from hearts_widget.players.clairvoyant import Clairvoyant
from hearts_widget.players.classic import Classic
from hearts_widget.players.decision import Candidate, Decision
from hearts_widget.players.expert import Expert
from hearts_widget.players.montecarlo import MonteCarlo
from hearts_widget.players.player import Player, check_effort
from hearts_widget.players.protocol import Bot, ask, bot_name
from hearts_widget.players.registry import BUILT_INS, LEVELS, Level, make_bot
from hearts_widget.players.search import Search
from hearts_widget.players.simple import Beginner, Random
from hearts_widget.players.solver.solve import solve
from hearts_widget.players.treesearch import TreeSearch
