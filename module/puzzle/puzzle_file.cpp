#include "puzzle/puzzle_file.h"

#include <algorithm>
#include <array>

#include "puzzle/cells_reader.h"
#include "puzzle/json_field.h"
#include "puzzle/json_places.h"
#include "puzzle/prose.h"
#include "puzzle/task_reader.h"

namespace asm_blox {
namespace {

// The keys that decide verdicts and scores. Of "game", only the frames do.
// clang-format off
constexpr std::array kDecidingKeys = {"banned", "damaged", "fixed", "let", "functions", "inputs",
                                      "outputs", "editor", "screen", "require", "cases", "goal"};
// clang-format on

void check_format(const Field& root) {
  const std::optional<Field> format = root.find("format");
  if (format && format->integer(1, kMaxCount) > kPuzzleFormat) {
    format->fail(
        concat("this puzzle needs a newer asm-blox; this one reads format ", kPuzzleFormat));
  }
}

// The name goes into save files and their names, so it is plain.
std::string read_name(const Field& field) {
  std::string name = field.line();
  const auto is_plain = [](char c) {
    return c == ' ' || c == '-' || is_alphanumeric(static_cast<unsigned char>(c));
  };
  if (name.empty() || name.size() > kPuzzleNameLength || name.front() == ' ' ||
      name.front() == '-' || name.back() == ' ' ||
      !std::all_of(name.begin(), name.end(), is_plain)) {
    field.fail(concat("a name is up to ", kPuzzleNameLength, " ASCII letters, digits, and spaces ",
                      "or hyphens between them, unlike ", quote(name),
                      "; \"title\" can be any text"));
  }
  return name;
}

std::string read_difficulty(const Field& field) {
  const Names levels = {"tutorial", "easy", "medium", "hard"};
  std::string level = field.line();
  if (std::find(levels.begin(), levels.end(), level) == levels.end()) {
    field.fail(concat("unknown difficulty ", quote(level), suggest_or_list(level, levels)));
  }
  return level;
}

Score read_score(const Field& field) {
  constexpr int kMostInstructions = kCellCount * kCellLines * kCellColumns;
  field.allow_only({"ticks", "cells", "instructions"});
  return {field["ticks"].integer(1, kMaxCount),
          static_cast<int>(field["cells"].integer(1, kCellCount)),
          static_cast<int>(field["instructions"].integer(0, kMostInstructions))};
}

// All that the player reads. Returns the description, whose rules cannot run yet.
Template read_presentation(const Field& root, Puzzle& puzzle, Problems& problems) {
  Template description;
  problems.attempt([&] { puzzle.title = puzzle.name = read_name(root["name"]); });
  problems.attempt([&] { puzzle.chapter = root["chapter"].line(); });
  problems.attempt([&] { puzzle.difficulty = read_difficulty(root["difficulty"]); });
  problems.attempt(
      [&] { description = Template(root["description"].lines(), "description", puzzle.rules); });
  problems.attempt_key(root, "title", [&](const Field& title) { puzzle.title = title.line(); });
  problems.attempt_key(root, "author", [&](const Field& author) { puzzle.author = author.line(); });
  problems.attempt_each(root, "hints", [&](const Field& hint) {
    puzzle.hints.push_back(join_paragraphs(hint.lines()));
  });
  problems.attempt_key(root, "par", [&](const Field& par) { puzzle.par = read_score(par); });
  problems.attempt_key(root, "best", [&](const Field& best) { puzzle.best = read_score(best); });
  return description;
}

// Players' records store this, so a file that has not changed must keep it in every release.
std::uint64_t fingerprint_of(const Field& root, const Puzzle& puzzle) {
  std::string text;
  for (const char* name : kDecidingKeys) {
    if (const std::optional<Field> field = root.find(name)) text += name + field->canonical_text();
  }
  if (const auto& frames = puzzle.blank.frames) text += concat(frames->input, " ", frames->ticks);
  return label_of(text);
}

void read_puzzle(const Field& root, Puzzle& puzzle, Problems& problems) {
  check_format(root);
  Names keys = {"format",      "name",  "title",   "author", "chapter", "difficulty",
                "description", "hints", "starter", "par",    "best",    "game"};
  keys.insert(keys.end(), kDecidingKeys.begin(), kDecidingKeys.end());
  problems.attempt([&] { root.allow_only(keys); });
  const Template description = read_presentation(root, puzzle, problems);
  read_cells(root, puzzle, problems);
  read_task(root, puzzle, problems);
  for (const Problem& problem : puzzle.rules.compile()) problems.add(problem);
  if (!problems.all().empty()) return;
  puzzle.fingerprint = fingerprint_of(root, puzzle);
  try {
    puzzle.description = join_paragraphs(description.fill(puzzle.rules));
  } catch (const Problem& problem) {
    const bool elsewhere = !problem.key.empty() && problem.key != "description";
    problems.add({concat(elsewhere ? concat("it uses ", problem.key, ": ") : "", problem.message),
                  "description", elsewhere ? std::nullopt : problem.offset});
  }
}

}  // namespace

PuzzleFile load_puzzle(std::string_view json) {
  const auto puzzle = std::make_shared<Puzzle>();
  Problems problems;
  try {
    const Field root = Field::parse(json);
    problems.attempt([&] { read_puzzle(root, *puzzle, problems); });
  } catch (const Problem& not_json) {
    return {.problems = {not_json}};
  }
  if (!problems.all().empty()) return {.problems = place_in_file(json, problems.all())};
  puzzle->json = json;
  return {puzzle};
}

}  // namespace asm_blox
