import type { VNode } from "preact";
import { useFocus } from "../ui/screen";

export function Hero({ title, line, logo }: { title: string; line?: string | null; logo?: string | null }): VNode {
  return (
    <div class="hero">
      {logo && <img src={logo} alt="" />}
      <h1 ref={useFocus()} tabindex={-1}>
        {title}
      </h1>
      {line && <p dir="auto">{line}</p>}
    </div>
  );
}
