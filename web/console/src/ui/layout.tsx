// The parts that screens are laid out with.

import type { ComponentChildren, VNode } from "preact";

interface Titled {
  title: string;
  /** Beside the title. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

export function Title({ title, tools }: Titled): VNode {
  return (
    <div class="heading">
      <h1 dir="auto">{title}</h1>
      {tools && <div class="tools">{tools}</div>}
    </div>
  );
}

export function Card({ title, tools, children }: Titled): VNode {
  return (
    <section class="card" aria-label={title}>
      <div class="heading">
        <h2 dir="auto">{title}</h2>
        {tools && <div class="tools">{tools}</div>}
      </div>
      {children}
    </section>
  );
}

export function Tabs({ tabs, current }: { tabs: [label: string, link: string][]; current: string }): VNode {
  return (
    <nav class="tabs" aria-label="Tabs">
      {tabs.map(([label, link]) => (
        <a href={link} aria-current={link === current ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

export function Badge({ tone, children }: { tone?: "good" | "warn" | "bad"; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone ?? ""}`}>{children}</span>;
}

/** It scrolls sideways by itself where the screen is too narrow. */
export function Table(props: { label: string; headings: ComponentChildren[]; children: ComponentChildren }): VNode {
  return (
    <div class="scrolls" role="group" aria-label={props.label} tabindex={0}>
      <table>
        <thead>
          <tr>
            {props.headings.map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </div>
  );
}
