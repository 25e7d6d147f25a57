// The engine and the classic puzzles against the measurements of asm-blox 0.4.1.

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "cpp/catch.h"
#include "cpp/support.h"
#include "puzzle/dealer.h"
#include "vm/trace.h"

namespace asm_blox {
namespace {

using Json = nlohmann::json;

std::vector<Json> records_in(const std::string& name) {
  std::istringstream lines(file_text("tests/conformance/" + name));
  std::vector<Json> records;
  for (std::string line; std::getline(lines, line);) records.push_back(Json::parse(line));
  return records;
}

Case case_from(const Json& json) {
  const auto port = [](const Json& each) {
    return port_at(each["name"], each["row"], each["col"]);
  };
  Case task;
  for (const Json& input : json["inputs"]) task.inputs.push_back({port(input), input["values"]});
  for (const Json& output : json.value("outputs", Json::array())) {
    task.outputs.push_back({port(output), output["values"].get<Values>()});
  }
  if (json.contains("editor")) {
    task.editor = {decode_utf8(json["editor"]["text"].get<std::string>()),
                   decode_utf8(json["editor"]["target"].get<std::string>())};
  }
  return task;
}

Bans bans_of(const Json& record) {
  Bans bans;
  for (const std::string& name : record.value("banned", Names()))
    bans.add(*find_named(kInstructionTable, name));
  return bans;
}

void check_run(const Board& board, const Case& task, const Json& record) {
  const Json& expected = record["expect"];
  const Names trace = expected["trace"];
  Machine machine(board, task);
  for (const std::string& line : trace) {
    machine.run(1);
    INFO("tick " << machine.tick());
    REQUIRE(trace_line(machine) == line);
  }
  machine.run(record["limit"].get<Ticks>() - machine.tick());
  if (machine.status() != Status::kDeadlock || expected["status"] != "running") {
    CHECK(name_of(machine.status()) == expected["status"].get<std::string>());
    CHECK(machine.tick() == expected["ticks"].get<Ticks>());
  }
  if (machine.status() == Status::kRuntimeError) {
    CHECK(machine.fault().cell.index() == expected["cells"][0].get<int>());
  }
  if (expected.contains("text")) {
    CHECK(encode_utf8(machine.io().editor().text()) == expected["text"].get<std::string>());
  }
}

void check_record(const Json& record) {
  INFO(record["name"].get<std::string>());
  BoardText text;
  for (CellId cell : kAllCells)
    text[cell] = record["cells"][static_cast<std::size_t>(cell.index())];
  const Case task = case_from(record["case"]);
  const Board board = compile_board(text, task.compile_context(bans_of(record)));
  std::set<int> faulty;
  for (const Diagnostic& diagnostic : board.diagnostics) {
    if (diagnostic.severity == Severity::kError) faulty.insert(diagnostic.cell.index());
  }
  const bool compiles = record["expect"]["status"] != "compile-error";
  REQUIRE(faulty == (compiles ? std::set<int>() : record["expect"]["cells"].get<std::set<int>>()));
  if (compiles) check_run(board, task, record);
}

std::string summary_of(const Case& task) {
  std::string text;
  const auto add = [&](const Port& port, const Values& values) {
    text += concat(port.name, " ", port.side.beyond().row, " ", port.side.beyond().col, ":");
    for (Value value : values) text += concat(" ", value);
    text += "\n";
  };
  for (const Input& input : task.inputs) add(input.port, input.values);
  for (const Output& output : task.outputs) add(output.port, *output.values);
  if (task.editor) text += encode_utf8(task.editor->text + U"\n->\n" + task.editor->target);
  return text;
}

TEST_CASE("Every recorded board runs as it did, tick for tick") {
  for (const auto& [name, count] : {std::pair("recorded.jsonl", 469U), {"fixes.jsonl", 39U}}) {
    const std::vector<Json> records = records_in(name);
    REQUIRE(records.size() == count);
    for (const Json& record : records) check_record(record);
  }
}

TEST_CASE("The rules of the classics give the recorded answers") {
  std::map<std::string, Json> files;
  for (const auto& file : files_below("puzzles")) {
    const Json json = Json::parse(file_text(file));
    files[json["name"]] = json;
  }
  std::set<std::string> seen;
  for (const Json& record : records_in("puzzles.jsonl")) {
    INFO(record["puzzle"].get<std::string>());
    const Case recorded = case_from(record["case"]);
    Json file = files.at(record["puzzle"]);
    Json& fixed = file["cases"][0] = Json::object();
    for (const Input& input : recorded.inputs) fixed["inputs"][input.port.name] = input.values;
    if (recorded.editor) fixed["text"] = encode_utf8(recorded.editor->text);
    CHECK(summary_of(Dealer(*puzzle_from(file.dump())).deal(1)) == summary_of(recorded));
    CHECK(file["difficulty"].get<std::string>() == record["difficulty"].get<std::string>());
    CHECK(file.value("banned", Names()) == record["banned"].get<Names>());
    seen.insert(record["puzzle"]);
  }
  CHECK(seen.size() == 36);
}

}  // namespace
}  // namespace asm_blox
