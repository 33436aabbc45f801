#include "score.hpp"

#include "records.hpp"

namespace b17::gym {

Score Score::fault(std::string cause) {
  Score score(stage::kInfraError, "");
  score.error = std::move(cause);
  return score;
}

std::string encode(const Score& score) {
  return one_line_json(json::object{{"stage", score.stage},
                                    {"feedback", score.feedback},
                                    {"error", or_null(score.error)},
                                    {"code", or_null(score.code)},
                                    {"program", or_null(score.program)},
                                    {"reward", or_null(score.reward)},
                                    {"inputs_sha256", or_null(score.inputs_sha256)},
                                    {"parts", score.parts},
                                    {"triage", score.triage}});
}

Score decode_score(std::string_view bytes) {
  constexpr std::string_view kWhere = "a worker's score";
  const json::object fields = parse_object(bytes, kWhere);
  Score score(text_field(fields, "stage", kWhere), text_field(fields, "feedback", kWhere));
  score.error = optional_text(fields, "error");
  score.code = optional_text(fields, "code");
  score.program = optional_text(fields, "program");
  if (const json::value& reward = fields.at("reward"); reward.is_number()) {
    score.reward = reward.to_number<double>();
  }
  score.inputs_sha256 = optional_text(fields, "inputs_sha256");
  score.parts = fields.at("parts");
  score.triage = fields.at("triage");
  return score;
}

}  // namespace b17::gym
