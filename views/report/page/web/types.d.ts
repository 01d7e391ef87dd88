// The data that the page holds. data.go declares the same types, and says what each field means.

interface Data {
  private: boolean;
  startFolder: string;
  notes: string[];
  summary: Summary;
  root: FolderData;
  prompts: { bytes: number[]; tokens: number[]; added: number[][] };
  start: { bytes: number; tokens: number; preamble: number; loads: number[] };
  loads: Load[];
  bands: Band[];
  instructions: Instruction[];
  findings: Finding[];
  history: { steps: Step[]; note: string };
}

interface Summary {
  adding: number;
  median: string;
  largest: string;
  findings: string;
}

interface FolderData {
  name: string;
  count: number;
  largest: number;
  folders: FolderData[];
  names: string[];
  prompts: number[];
}

interface Load {
  instruction: number;
  bytes: number;
  why: string;
}

interface Band {
  shade: number;
  from: number;
  to: number;
}

interface Instruction {
  path: string;
  bytes: number;
  tokens: number;
  loads: "start" | "on-read" | "never";
  files: number;
  weight: number;
  why: string;
  findings: number[];
  text: string;
}

interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  file: string;
  line: number;
  message: string;
}

interface Step {
  commit: string;
  date: string;
  subject: string;
  bytes: number;
  delta: number;
  changes: { file_path: string; change: string; bytes_delta: number }[];
  problem: string;
}
