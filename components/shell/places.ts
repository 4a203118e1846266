import {
  BookOpen,
  Files,
  Gauge,
  Gavel,
  HeartPulse,
  History,
  House,
  Inbox,
  ListChecks,
  MessageCircleQuestion,
  Quote,
  Settings,
  Waypoints,
} from "lucide-react";

/** Each with the key that leads there after G. */
export const MAIN_PLACES = [
  ["space", House, "Home", "h"],
  ["index", BookOpen, "Master index", "i"],
  ["ask", MessageCircleQuestion, "Ask", "a"],
  ["review", Inbox, "Review", "r"],
  ["sources", Files, "Sources", "s"],
  ["settings", Settings, "Settings", ","],
] as const;

export const MORE_PLACES = [
  ["changes", History, "What changed", "w"],
  ["decisions", Gavel, "Decisions", "d"],
  ["actions", ListChecks, "Actions", "t"],
  ["claims", Quote, "Claims", "c"],
  ["graph", Waypoints, "Graph", "g"],
  ["health", HeartPulse, "Health", undefined],
  ["usage", Gauge, "Usage", undefined],
] as const;

export const PLACES = [...MAIN_PLACES, ...MORE_PLACES];
