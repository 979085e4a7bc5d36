import "./analysis.css";
import { Button, Tabs } from "@mantine/core";
import { ChartColumn, ChartLine, ClipboardCheck, FileUp, MapPin } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import type { ListedLayer } from "../../server/contract/layers.ts";
import { useApi } from "../api.ts";
import { Screen } from "../parts/screen.tsx";
import { Allowed } from "../parts/session.tsx";
import { Loaded } from "../parts/states.tsx";
import { PlaceSearch } from "../places/place-search.tsx";
import { CountsJob } from "./counts/counts-job.tsx";
import { RegisterJob } from "./register/register-job.tsx";
import { StatisticsJob } from "./statistics/statistics-job.tsx";

const JOBS = [
  { name: "register", label: "Compare with a register", icon: ClipboardCheck, component: RegisterJob },
  { name: "counts", label: "Counts", icon: ChartColumn, component: CountsJob },
  { name: "statistics", label: "Statistics by area", icon: ChartLine, component: StatisticsJob },
  { name: "places", label: "Places", icon: MapPin, component: PlaceSearch },
] as const;

export function AnalysisScreen(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const job = JOBS.find(({ name }) => name === search.get("job")) ?? JOBS[0];
  const layers = useApi<ListedLayer[]>("/api/layers");
  const upload = (
    <Allowed to="editor">
      <Button component={Link} href="/import" variant="default" leftSection={<FileUp size={16} />}>
        Import a file
      </Button>
    </Allowed>
  );
  return (
    <Screen title="Analyse" about="What the layers say once they are joined by address." actions={upload}>
      <Tabs value={job.name} onChange={(name) => setSearch({ job: name ?? "" })} keepMounted={false}>
        <Tabs.List>
          {JOBS.map(({ name, label, icon: Icon }) => (
            <Tabs.Tab key={name} value={name} leftSection={<Icon size={16} aria-hidden />}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {JOBS.map(({ name, component: Job }) => (
          <Tabs.Panel key={name} value={name} className="analysis-job">
            <Loaded query={layers} what="the layers">
              {(all) => <Job layers={all} />}
            </Loaded>
          </Tabs.Panel>
        ))}
      </Tabs>
    </Screen>
  );
}
