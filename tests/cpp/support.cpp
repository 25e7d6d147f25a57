#include "cpp/support.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "puzzle/puzzle_file.h"

namespace asm_blox {

std::string file_text(const std::filesystem::path& file) {
  std::ifstream stream(ASM_BLOX_ROOT / file, std::ios::binary);
  if (!stream) throw std::runtime_error("Cannot read " + file.string());
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

std::vector<std::filesystem::path> files_below(const std::string& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(ASM_BLOX_ROOT "/" + folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

Board board_of(const std::map<int, std::string>& cells, const CompileContext& context) {
  BoardText text;
  for (const auto& [index, code] : cells) text[CellId(index)] = code;
  Board board = compile_board(text, context);
  if (const Diagnostic* error = first_error(board.diagnostics))
    throw std::runtime_error(error->message);
  return board;
}

std::shared_ptr<const Puzzle> puzzle_from(const std::string& json) {
  const PuzzleFile file = load_puzzle(json);
  if (!file.puzzle)
    throw std::runtime_error(file.problems[0].key + ": " + file.problems[0].message);
  return file.puzzle;
}

std::string puzzle_json(const std::string& members) {
  return concat(R"({"name": "Test", "chapter": "Tests", "difficulty": "easy", "description": "", )",
                members, "}");
}

Port port_at(const std::string& name, int row, int col) {
  return {name, edge_at({row, col}).value()};
}

}  // namespace asm_blox
