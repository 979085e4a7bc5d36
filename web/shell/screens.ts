import {
  Building2,
  ChartLine,
  Globe,
  ListChecks,
  type LucideIcon,
  Map as MapIcon,
  MousePointerClick,
  Satellite,
  Users,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Role } from "../../server/model/account.ts";

interface ScreenEntry {
  /** A wouter pattern. The screen reads the name at its end with `usePathName`. */
  path: string;
  component: ComponentType;
  /** The least role that may open it, if more than a viewer. */
  role?: Role;
  /** Set for a screen that the menu lists. */
  menu?: { label: string; icon: LucideIcon };
}

export const SCREENS: ScreenEntry[] = [
  {
    path: "/",
    component: screen(() => import("../map/map-screen.tsx"), "MapScreen"),
    menu: { label: "Map", icon: MapIcon },
  },
  {
    path: "/sources",
    component: screen(() => import("../sources/sources-screen.tsx"), "SourcesScreen"),
    menu: { label: "Sources", icon: Globe },
  },
  { path: "/sources/:name", component: screen(() => import("../sources/source-screen.tsx"), "SourceScreen") },
  {
    path: "/teach",
    component: screen(() => import("../teach/teach-screen.tsx"), "TeachScreen"),
    role: "editor",
    menu: { label: "Teach", icon: MousePointerClick },
  },
  {
    path: "/review",
    component: screen(() => import("../review/review-screen.tsx"), "ReviewScreen"),
    role: "editor",
    menu: { label: "Review", icon: ListChecks },
  },
  {
    path: "/analysis",
    component: screen(() => import("../analysis/analysis-screen.tsx"), "AnalysisScreen"),
    menu: { label: "Analyse", icon: ChartLine },
  },
  { path: "/places/:id", component: screen(() => import("../places/place-screen.tsx"), "PlaceScreen") },
  { path: "/import", component: screen(() => import("../import/import-screen.tsx"), "ImportScreen"), role: "editor" },
  {
    path: "/town",
    component: screen(() => import("../town/town-screen.tsx"), "TownScreen"),
    menu: { label: "Town", icon: Building2 },
  },
  {
    path: "/imagery",
    component: screen(() => import("../imagery/imagery-screen.tsx"), "ImageryScreen"),
    role: "editor",
    menu: { label: "Imagery", icon: Satellite },
  },
  {
    path: "/accounts",
    component: screen(() => import("../accounts/accounts-screen.tsx"), "AccountsScreen"),
    role: "admin",
    menu: { label: "Accounts", icon: Users },
  },
];

function screen<Name extends string>(load: () => Promise<Record<Name, ComponentType>>, name: Name): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await load())[name] }));
}
