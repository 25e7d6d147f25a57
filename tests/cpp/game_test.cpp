// What a game file says of its frames: variables, words, blocked keys and the end.

#include "cpp/catch.h"
#include "cpp/support.h"
#include "puzzle/dealer.h"
#include "puzzle/game_scene.h"
#include "puzzle/puzzle_file.h"
#include "vm/debugger.h"

namespace asm_blox {
namespace {

// A game whose output X repeats the key K, with more `members` of its "game".
std::string echo_game(const std::string& members) {
  return puzzle_json(concat(
      R"j("inputs": [{"name": "K", "row": -1, "col": 0, "values": [1, 2, 3]}],
          "outputs": [{"name": "X", "row": 0, "col": -1, "values": "K"}],
          "game": {"input": "K", "frame-ticks": 9, "width": 2, "height": 1, "idle": 0, "keys": [],
                   "scene": "(list 0 0 1 1 2)", )j",
      members, "}"));
}

class PlayedGame {
 public:
  PlayedGame(const std::string& members, const Values& keys)
      : puzzle_(puzzle_from(echo_game(members))),
        debugger_(board_of({{0, "(send left (up))"}}), live_case(*puzzle_, 1)) {
    for (Value key : keys) debugger_.feed(key, never_interrupt);
  }

  std::optional<Scene> scene(std::size_t frame,
                             const std::optional<GameState>& earlier = {}) const {
    return scene_in(*puzzle_, debugger_.machine(), frame, earlier, never_interrupt);
  }

 private:
  std::shared_ptr<const Puzzle> puzzle_;
  Debugger debugger_;
};

// The first problem of the game, in its file or in the frames of seed 1.
std::string problem_of(const std::string& members) {
  const PuzzleFile file = load_puzzle(echo_game(members));
  const auto text_of = [](const Problem& each) { return concat(each.key, ": ", each.message); };
  if (!file.puzzle) return text_of(file.problems.front());
  try {
    check_game(*file.puzzle, Dealer(*file.puzzle).deal(1), never_interrupt);
  } catch (const BadPuzzle& failure) {
    return text_of(failure.problem());
  }
  return "";
}

constexpr const char* kVariables = R"j("variables": {
    "last": {"start": 7, "next": "X"},
    "previous": {"start": 0, "next": "last"},
    "seen": {"start": "(list)", "next": "(join seen X)"}},
  "text": "{{frame}}: {{previous}} {{last}} {{(sum seen)}}")j";

TEST_CASE("A game's variables all change at once, before the frame is shown") {
  const PlayedGame game(kVariables, {4, 5, 6});
  CHECK(game.scene(0)->text == "0: 7 4 4");
  CHECK(game.scene(2)->text == "2: 5 6 15");
  CHECK(game.scene(2)->state.variables == std::vector<VariableValue>{6, 5, Numbers{4, 5, 6}});
  CHECK_FALSE(game.scene(3));
}

TEST_CASE("A game's variables go on from an earlier scene") {
  const PlayedGame game(kVariables, {4, 5, 6});
  CHECK(game.scene(2, game.scene(0)->state)->text == "2: 5 6 15");
  CHECK(game.scene(2, GameState{2, {1, 1, Numbers{100}}})->text == "2: 1 6 106");
  CHECK_THROWS_AS(game.scene(1, game.scene(1)->state), BadRequest);
  CHECK_THROWS_AS(game.scene(2, GameState{1}), BadRequest);
}

TEST_CASE("A game ends by its rule, with a score and words") {
  const PlayedGame game(
      R"j("end": {"when": "(> X 4)", "score": "(list X (- frame))", "result": "{{X}} points"})j",
      {4, 5});
  CHECK_FALSE(game.scene(0)->result);
  const GameResult result = game.scene(1)->result.value();
  CHECK(result.score == Numbers{5, -1});
  CHECK(result.text == "5 points");
}

TEST_CASE("A game can block keys, and say why") {
  const PlayedGame game(R"j("blocked": "(if X (list (list X 'Not again')) (list))")j", {0, 3});
  CHECK(game.scene(0)->blocked.empty());
  const std::vector<BlockedKey> blocked = game.scene(1)->blocked;
  REQUIRE(blocked.size() == 1);
  CHECK(blocked[0].value == 3);
  CHECK(blocked[0].reason == "Not again");
}

TEST_CASE("A mistake in a game is reported with its key") {
  const auto [members, key, cause] = GENERATE(table<std::string, std::string, std::string>({
      {R"j("variables": {"X": {"start": 0, "next": 0}})j", "game.variables.X:", "has this name"},
      {R"j("variables": {"v": {"start": 0}})j", "game.variables.v.next:", "missing"},
      {R"j("variables": {"v": {"start": "(random 1 2)", "next": 0}})j",
       "game.variables.v.start:", "random"},
      {R"j("variables": {"v": {"start": 0, "next": "(/ 1 (- X 3))"}})j",
       "game.variables.v.next:", "(frame 2)"},
      {R"j("text": "{{X")j", "game.text:", "never closed"},
      {R"j("text": "{{Y}}")j", "game.text:", "unknown name"},
      {R"j("blocked": "(list 1 'No')")j", "game.blocked:", "a list of two"},
      {R"j("blocked": "(list (list 1 (list 27)))")j", "game.blocked:", "printable"},
      {R"j("real-time": 0)j", "game.real-time:", "true"},
      {R"j("end": {"when": 1, "score": 1})j", "game.end.result:", "missing"},
      {R"j("end": {"when": "(= X 3)", "score": "(at K 9)", "result": ""})j",
       "game.end.score:", "(frame 2)"},
  }));
  const std::string problem = problem_of(members);
  CAPTURE(problem);
  CHECK(problem.starts_with(key));
  CHECK(problem.find(cause) != std::string::npos);
}

}  // namespace
}  // namespace asm_blox
