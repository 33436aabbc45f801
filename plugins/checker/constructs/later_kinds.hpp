// The labels of the kinds that B17-2 adds, for the switches of the frozen subsets' rules. No tree
// of those subsets holds one.
#pragma once

#define B17_LATER_EXPRESSIONS                         \
  ExpressionKind::Iff : case ExpressionKind::WrapAdd: \
  case ExpressionKind::WrapSubtract:                  \
  case ExpressionKind::WrapMultiply:                  \
  case ExpressionKind::BitAnd:                        \
  case ExpressionKind::BitOr:                         \
  case ExpressionKind::BitXor:                        \
  case ExpressionKind::BitNot:                        \
  case ExpressionKind::ShiftLeft:                     \
  case ExpressionKind::ShiftRight:                    \
  case ExpressionKind::RotateLeft:                    \
  case ExpressionKind::RotateRight:                   \
  case ExpressionKind::Cast:                          \
  case ExpressionKind::WrapCast:                      \
  case ExpressionKind::MinOf:                         \
  case ExpressionKind::MaxOf:                         \
  case ExpressionKind::Text:                          \
  case ExpressionKind::VecLit:                        \
  case ExpressionKind::Repeat:                        \
  case ExpressionKind::SeqOver:                       \
  case ExpressionKind::Slice:                         \
  case ExpressionKind::SeqUpdate:                     \
  case ExpressionKind::In:                            \
  case ExpressionKind::Pop:                           \
  case ExpressionKind::Clone:                         \
  case ExpressionKind::Hash:                          \
  case ExpressionKind::Lend:                          \
  case ExpressionKind::Steps:                         \
  case ExpressionKind::Size:                          \
  case ExpressionKind::BitLength:                     \
  case ExpressionKind::Old:                           \
  case ExpressionKind::Try

#define B17_LATER_STATEMENTS                               \
  StatementKind::Unpack : case StatementKind::GhostUnpack: \
  case StatementKind::Do:                                  \
  case StatementKind::For:                                 \
  case StatementKind::ForEach:                             \
  case StatementKind::Break:                               \
  case StatementKind::Continue:                            \
  case StatementKind::Swap:                                \
  case StatementKind::Reserve:                             \
  case StatementKind::GhostIf:                             \
  case StatementKind::AssertBy:                            \
  case StatementKind::Reveal
