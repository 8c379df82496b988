#include "core/output/write_diagnostics.hpp"

namespace cardtree {

Json diagnostics_json(const Diagnostics& diagnostics) {
  Json list = Json::array();
  for (const auto& [message, where, hint, severity] : diagnostics) {
    list.push(Json::object({{"severity", severity == Severity::error ? "error" : "warning"},
                            {"file", where.file ? Json{where.file->name()} : Json{}},
                            {"line", where.line()},
                            {"column", where.column()},
                            {"message", message},
                            {"hint", hint}}));
  }
  return list;
}

}  // namespace cardtree
